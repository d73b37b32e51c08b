@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import dev.shareledger.audit.console.stories.EventsPage
@import java.util.List
@param Visit visit
@param EventsPage.Model page
@template.parts.layout(visit = visit, title = "Events", section = "events", content = @`
  <div class="heading">
    <h1>Events</h1>
    <p class="muted">${page.live() ? "Live: new events appear at the top" : "Newest first"}</p>
    <a class="button" href="${visit.here().without("cursor", "after").with("live", page.live() ? null : "on").url()}">${page.live() ? "Pause" : "Follow live"}</a>
  </div>
  <form class="card filters" action="${visit.here().path()}">
    <label>Type <select name="type">
      <option value="">Any</option>
      @for(String type : EventsPage.TYPES)<option selected="${type.equals(visit.param("type"))}">${type}</option>@endfor
    </select></label>
    @for(String name : List.of("tenant", "claim", "pod", "shareId", "node", "pool", "device", "actor", "from", "to"))
      <label>${name.equals("shareId") ? "ShareID" : Words.spaced(name)} <input name="${name}" value="${visit.param(name)}" placeholder="${name.equals("from") ? "2h ago" : name.equals("to") ? "now" : null}"></label>
    @endfor
    @if(page.live())<input type="hidden" name="live" value="on">@endif
    <button class="quiet">Filter</button>
  </form>
  @template.parts.gaps(visit = visit, answer = page.answer())
  <div class="card">
    @if(page.live())
      <ol class="story" id="tail">@template.tail(visit = visit, page = page)</ol>
    @else
      @template.parts.story(visit = visit, events = page.events())
    @endif
    @if(page.events().isEmpty())
      <p class="muted" id="none">${page.answer().has("next") ? "None so far; older ones may match." : page.live() ? "No event matches yet." : "No event matches."} <a href="${visit.here().path()}">Clear the filters</a></p>
    @endif
    @template.parts.pager(visit = visit, answer = page.answer(), next = "Older events")
  </div>
`)
