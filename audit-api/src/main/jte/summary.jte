@import dev.shareledger.audit.console.page.Summaries
@import dev.shareledger.audit.console.page.Visit
@param Visit visit
@param Summaries.Summary page
@template.parts.layout(visit = visit, title = "Summary", section = "fleet", content = @`
  <h1>Summary</h1>
  @template.parts.sums(visit = visit, summary = page, shown = page.position())
`)
