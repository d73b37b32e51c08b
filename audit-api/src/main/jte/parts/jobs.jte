@import dev.shareledger.audit.console.operations.Action
@import dev.shareledger.audit.console.operations.OperationsPage
@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@param Visit visit
@param OperationsPage.Model page
<section class="card" id="jobs" hx-get="${page.hasRunningJob() ? visit.page("operations").url() : null}" hx-trigger="${page.hasRunningJob() ? "every 1s" : null}" hx-select="#jobs" hx-swap="outerHTML">
  <h2>Rebuilds and other jobs</h2>
  @template.parts.failed(answer = page.jobs())
  @if(!page.jobs().failed() && page.jobs().doc().items().isEmpty())
    <p class="muted">None has run. Rebuild or compare a view above.</p>
  @endif
  <ul class="rows">
    @for(Doc job : page.jobs().doc().items())
      <li>
        <div><b>${job.text("kind")} ${job.text("projection")}${job.text("topic")}</b> <span class="badge ${Words.tone(job.text("state"))}">${job.text("state")}</span>
          @if(job.has("comparison"))<span class="badge ${job.is("comparison.identical") ? "good" : "bad"}">${job.is("comparison.identical") ? "Equal to the log" : "Differs from the log"}</span>@endif
          <div class="muted">${Words.time(job.text("createdAt"))}, ${job.text("actor")}@if(job.has("reason")): <q>${job.text("reason")}</q>@endif ${job.text("error")}</div>
        </div>
        <span class="actions">
          <progress value="${job.number("done")}" max="${Math.max(1, job.number("total"))}" aria-label="Progress"></progress>
          <span class="figures">${Words.number(job.number("done"))} of ${Words.count(job.number("total"), "event")}</span>
          @if(job.text("state").equals("Running"))@template.parts.action(visit = visit, action = Action.CANCEL, name = job.text("id"))@endif
        </span>
      </li>
    @endfor
  </ul>
</section>
