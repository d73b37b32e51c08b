@import dev.shareledger.audit.console.operations.ActPage
@import dev.shareledger.audit.console.page.Visit
@param Visit visit
@param ActPage.Model page
!{String title = (page.action().title() + " " + (visit.param("tenant").isEmpty() ? "" : visit.param("tenant") + "/") + visit.param("name")).strip();}
@template.parts.layout(visit = visit, title = title, section = "operations", content = @`
  <form class="card stack narrow" method="post" action="${visit.here().url()}">
    <h1>${title}</h1>
    <p>${page.action().effect()}</p>
    @if(!page.problem().isEmpty())<p class="notice bad" role="alert">${page.problem()}</p>@endif
    <input type="hidden" name="csrf" value="${visit.csrf()}">
    <input type="hidden" name="key" value="${page.key()}">
    <label>Reason <input name="reason" value="${page.reason()}" maxlength="1024" required autofocus></label>
    <label>Ticket or approval, if there is one <input name="reference" value="${page.reference()}" maxlength="256"></label>
    <p class="actions"><button>${page.action().button()}</button><a href="${visit.page("operations").url()}">Go back</a></p>
    <p class="muted">It is recorded for good, as done by ${visit.caller().subject()}.</p>
  </form>
`)
