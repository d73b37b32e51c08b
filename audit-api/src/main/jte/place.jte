@import dev.shareledger.audit.console.fleet.PlacePage
@import dev.shareledger.audit.console.fleet.Timeline
@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Segment
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param Visit visit
@param PlacePage.Model page
!{String title = (page.isNode() ? "Node " : "Device ") + visit.param("name");}
!{Timeline timeline = page.timeline();}
@template.parts.layout(visit = visit, title = title, section = "fleet", content = @`
  @template.parts.patterns()
  <div class="heading">
    <h1>${title}</h1>
    @if(!page.isNode() && page.devices().size() == 1)
      !{Doc device = page.devices().get(0).device();}
      <p class="muted">${device.text("driver")}, pool ${device.text("pool")}@if(device.has("node")), on <a href="${visit.node(device.text("node"))}">${device.text("node")}</a>@endif${device.has("deviceUuid") ? ", " + device.text("deviceUuid") : ""}</p>
    @endif
  </div>
  @template.parts.gaps(visit = visit, answer = page.shares())
  @template.parts.alerts(visit = visit, findings = page.findings())
  @if(!visit.seesAll())<p class="notice plain">Only your own tenants' shares are shown.</p>@endif
  <div class="columns">
    @if(!page.devices().isEmpty())
      <section class="card">
        <h2>Now</h2>
        @template.parts.devices(visit = visit, devices = page.devices(), placed = !page.isNode() && page.devices().size() > 1)
      </section>
    @endif
    @if(page.resources().isPresent())
      <section class="card">
        <h2>Taken by pods</h2>
        @for(var resource : page.resources().map("capacity").entrySet())
          @template.parts.meter(label = resource.getKey(), used = resource.getValue().text("allocated"), total = resource.getValue().text("total"))
        @endfor
      </section>
    @endif
  </div>
  @if(!page.plugins().isEmpty())
    <section class="card">
      <h2>Handed out by device plugins</h2>
      @template.parts.holders(visit = visit, holders = page.plugins())
    </section>
  @endif
  <section class="card">
    <div class="heading"><h2>Who held what</h2>@template.parts.window(visit = visit)</div>
    @if(timeline.lanes().isEmpty())
      <p class="muted">No share was held in this time. Choose a longer one above.</p>
    @else
      <div class="timeline" aria-hidden="true">
        @for(var device : timeline.lanes().entrySet())
          <b>${device.getKey()}</b>
          <div>
            @for(List<Segment> lane : device.getValue())
              <svg class="lane">@template.parts.segments(segments = lane, letters = 140)</svg>
            @endfor
          </div>
        @endfor
        <span></span>
        <div class="axis"><span>${Words.time(timeline.from())}</span><span>${Words.time(timeline.middle())}</span><span>${Words.time(timeline.to())}</span></div>
      </div>
      @if(page.shares().has("next"))<p class="notice warn">Later shares are on the next page. A shorter time shows them all at once.</p>@endif
      <details open="${page.shares().items().size() <= 12}">
        <summary>As a table: ${Words.count(page.shares().items().size(), "share")}</summary>
        @template.parts.shares(visit = visit, shares = page.shares().items())
      </details>
    @endif
    @template.parts.pager(visit = visit, answer = page.shares(), next = "Later shares")
  </section>
  <section class="card">
    <div class="heading"><h2>Latest events</h2><a href="${page.allEvents().url()}">All of them</a></div>
    @template.parts.story(visit = visit, events = page.events())
  </section>
`)
