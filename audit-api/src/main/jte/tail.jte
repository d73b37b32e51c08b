@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.stories.EventsPage
@import dev.shareledger.audit.console.stories.Told
@param Visit visit
@param EventsPage.Model page
<li class="hidden" hx-get="${visit.here().with("after", page.position()).url()}" hx-trigger="every 1s" hx-swap="outerHTML"></li>
@for(Told told : page.events())
  @template.parts.told(visit = visit, told = told)
@endfor
@if(page.answer().has("next") && !visit.param("after").isEmpty())
  <li class="muted">More came than can be shown live. Pause to page through them.</li>
@endif
