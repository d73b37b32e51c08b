@import dev.shareledger.audit.console.page.Link
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.web.problem.Problem
@param Visit visit
@param Problem problem
!{String title = switch (problem.status()) { case 403 -> "Not allowed"; case 404 -> "Not found"; case 400, 405, 413, 422 -> "That was not understood"; default -> "Not available"; };}
@template.parts.layout(visit = visit, title = title, content = @`
  <div class="card empty">
    <h1>${title}</h1>
    <p>${problem.getMessage()}</p>
    @if(problem.status() == 403)
      <p>Ask whoever runs the ledger for more, or <a href="${Link.to("/console").then(visit.cluster().name()).url()}">go to what you may see</a>.</p>
    @elseif(problem.status() == 404)
      <p>Check the spelling and the cluster, or search above.</p>
    @elseif(problem.status() < 429)
      <p>Go back and correct it, or <a href="${Link.to("/console").then(visit.cluster().name()).url()}">start again</a>.</p>
    @else
      <p><a href="${visit.here().url()}">Try again</a>, or see <a href="${visit.page("operations").url()}">Operations</a>.</p>
    @endif
  </div>
`)
