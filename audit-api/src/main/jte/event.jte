@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.stories.Told
@param Visit visit
@param Told page
@template.parts.layout(visit = visit, title = "Event " + page.position(), section = "events", content = @`
  <h1>Event ${page.position()}</h1>
  <div class="card"><ol class="story">@template.parts.told(visit = visit, told = page, open = true)</ol></div>
`)
