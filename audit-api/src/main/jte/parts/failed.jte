@import dev.shareledger.audit.console.page.Api
@param Api.Answer answer
@if(answer.status() == 403)
  <p class="muted">This is for those who may see the whole cluster.</p>
@elseif(answer.failed())
  <p class="notice warn">${answer.problem()}</p>
@endif
