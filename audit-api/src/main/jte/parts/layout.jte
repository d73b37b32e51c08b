@import dev.shareledger.audit.console.Assets
@import dev.shareledger.audit.console.page.Link
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import gg.jte.Content
@import java.util.List
@param Visit visit
@param String title
@param String section = ""
@param Content content
<!DOCTYPE html>
<html lang="en">
@template.parts.head(title = title + " · " + visit.cluster().name())
<body class="shell">
<a class="skip" href="#main">Skip to the content</a>
<header class="side">
  <a class="brand" href="/console/"><img src="${Assets.url("icon.svg")}" alt="" width="26" height="26">ShareLedger</a>
  <details class="switch">
    <summary><span class="label">${visit.cluster().mirror() ? "Mirror" : "Cluster"}</span> <b>${visit.cluster().name()}</b></summary>
    <ul>
      @for(String name : visit.clusters())
        <li><a href="${Link.to("/console").then(name).url()}">${name}</a></li>
      @endfor
      <li><a href="/console/">All clusters</a></li>
    </ul>
  </details>
  <nav aria-label="Pages">
    @for(String name : List.of("fleet", "tenants", "events", "findings", "fit", "operations"))
      @if(name.equals("fit") || (name.equals("fleet") ? visit.seesAll() : visit.audits()))
        <a href="${visit.page(name).url()}" aria-current="${name.equals(section) ? "page" : null}">${name.equals("fit") ? "Will it fit" : Words.spaced(name)}</a>
      @endif
    @endfor
  </nav>
  <form class="user" method="post" action="/console/-/sign-out">
    <span>${visit.caller().subject()}</span>
    <input type="hidden" name="csrf" value="${visit.csrf()}">
    <button class="quiet">Sign out</button>
  </form>
</header>
<main id="main" tabindex="-1">
  <div class="top">
    <form role="search" action="${visit.page("search").url()}">
      <input type="search" name="q" value="${visit.param("q")}" aria-label="Search" aria-keyshortcuts="/" placeholder="Search a ShareID, claim, pod, node or tenant" maxlength="512">
      <button class="quiet">Search</button>
    </form>
    @if(visit.cluster().simulated())
      <span class="badge warn">Simulated data</span>
    @endif
    <span class="muted">Times are UTC</span>
  </div>
  <p id="offline" class="notice bad" role="alert" hidden>This page could not be updated. Reload it to see why.</p>
  ${content}
</main>
</body>
</html>
