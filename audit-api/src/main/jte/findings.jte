@import dev.shareledger.audit.console.lookup.FindingsPage
@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@param Visit visit
@param Doc page
@template.parts.layout(visit = visit, title = "Findings", section = "findings", content = @`
  <div class="heading"><h1>Findings</h1><p class="muted">What is wrong${visit.param("atPosition").isEmpty() ? "" : " as of event " + visit.param("atPosition")}, oldest first</p></div>
  <form class="card filters" action="${visit.here().path()}">
    <label>Kind <select name="kind">
      <option value="">Any</option>
      @for(String kind : FindingsPage.KINDS)<option value="${kind}" selected="${kind.equals(visit.param("kind"))}">${Words.spaced(kind)}</option>@endfor
    </select></label>
    <label>Tenant <input name="tenant" value="${visit.param("tenant")}"></label>
    <label>Node <input name="node" value="${visit.param("node")}"></label>
    <label>As of <input name="at" value="${visit.param("at")}" placeholder="now"></label>
    <button class="quiet">Filter</button>
  </form>
  @template.parts.gaps(visit = visit, answer = page)
  @if(page.items().isEmpty())
    <div class="card empty">
      @if(visit.here().query().isEmpty())
        <h2>Nothing is wrong</h2>
        <p>Overcommits, leaks and shares on lost nodes would be listed here. To look at an earlier moment, fill in As of.</p>
      @else
        <h2>No finding matches</h2>
        <p><a href="${visit.here().path()}">Clear the filters</a></p>
      @endif
    </div>
  @else
    <div class="card"><div class="scroll" tabindex="0" role="group" aria-label="Findings"><table>
      <thead><tr><th>Kind</th><th>Age</th><th>What</th><th>Where</th><th>Cause</th></tr></thead>
      <tbody>
      @for(Doc finding : page.items())
        <tr>
          <td><span class="badge bad">${Words.spaced(finding.text("kind"))}</span></td>
          <td class="time">${Words.duration(finding.number("ageSeconds"))}</td>
          <td class="prose">${finding.text("detail")} <span class="muted">${finding.text("blocker")}</span></td>
          <td class="links">
            @if(finding.has("claim"))<a href="${visit.claim(finding.text("tenant"), finding.text("claim"))}">${finding.text("claim")}</a>@endif
            @if(finding.has("pod"))<a href="${visit.pod(finding.text("tenant"), finding.text("pod"))}">${finding.text("pod")}</a>@endif
            @if(finding.has("device"))<a href="${visit.device(finding)}">${finding.text("device")}</a>@endif
            @if(finding.has("node"))<a href="${visit.node(finding.text("node"))}">${finding.text("node")}</a>@endif
          </td>
          <td>
            @if(finding.has("cause.type"))
              <a href="${visit.page("event").with("position", finding.text("cause.position")).url()}">${finding.text("cause.type")}</a>
              <div class="muted">${finding.text("cause.actor")}@if(finding.has("cause.reason")): <q>${finding.text("cause.reason")}</q>@endif</div>
            @else
              Event ${finding.text("cause.position")}
            @endif
          </td>
        </tr>
      @endfor
      </tbody>
    </table></div></div>
  @endif
  @template.parts.pager(visit = visit, answer = page)
`)
