@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@param Visit visit
@param Doc answer
@param String next = "Next page"
@if(answer.has("next") || !visit.param("cursor").isEmpty())
  <nav class="pager" aria-label="More of this list">
    @if(!visit.param("cursor").isEmpty())<a class="button quiet" href="${visit.here().without("cursor").url()}">First page</a>@endif
    @if(answer.has("next"))<a class="button quiet" rel="next" href="${visit.here().with("cursor", answer.text("next")).url()}">${next}</a>@endif
  </nav>
@endif
