@import dev.shareledger.audit.console.lookup.SearchPage
@import dev.shareledger.audit.console.page.Visit
@param Visit visit
@param SearchPage.Model page
@template.parts.layout(visit = visit, title = "Search", content = @`
  <h1>Search</h1>
  @if(page.hits().isEmpty())
    <div class="card empty">
      <h2>${visit.param("q").isEmpty() ? "What are you looking for?" : "Nothing is called " + visit.param("q")}</h2>
      <p>Give a whole ShareID, or the whole name of a claim, pod, node, device or tenant. A claim or pod may also be given as <code>tenant/name</code>.</p>
    </div>
  @else
    <ul class="card choices">
      @for(SearchPage.Hit hit : page.hits())
        <li><a href="${hit.url()}"><span class="badge plain">${hit.kind()}</span> ${hit.name()}</a></li>
      @endfor
    </ul>
  @endif
`)
