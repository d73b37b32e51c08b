@import dev.shareledger.audit.console.fleet.FleetPage
@import dev.shareledger.audit.console.fleet.Moment
@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Link
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param Visit visit
@param FleetPage.Model page
!{Moment moment = page.moment();}
!{Link timeless = visit.here().without("at", "atPosition", "cursor");}
@template.parts.layout(visit = visit, title = "Fleet", section = "fleet", content = @`
  @template.parts.patterns()
  <div id="fleet">
    <div class="heading">
      <h1>Fleet</h1>
      <p class="muted" id="moment">
        @if(moment.isBeforeTheFirst())
          Before the first event
        @else
          ${moment.isNow() ? "Now, at" : "As of " + Words.time(moment.time()) + ","}
          <a href="${visit.here().without("at").with("atPosition", moment.shown()).url()}" title="A link to this moment">event ${Words.number(moment.shown())}</a>
        @endif
      </p>
      @if(!moment.isNow())<a class="button quiet" href="${timeless.url()}">Back to now</a>@endif
    </div>
    <div class="card time">
      <form class="slider" action="${timeless.path()}" hx-get="${timeless.path()}" hx-trigger="change delay:150ms" hx-target="#fleet" hx-select="#fleet" hx-swap="outerHTML" hx-push-url="true">
        @for(var kept : timeless.query().entrySet())<input type="hidden" name="${kept.getKey()}" value="${kept.getValue()}">@endfor
        <label for="slider">Go back in time</label>
        <input id="slider" type="range" name="atPosition" min="0" max="${Math.max(0, moment.head())}" value="${moment.shown()}" aria-valuetext="Event ${moment.shown()}, ${Words.time(moment.time())}">
      </form>
      <form action="${timeless.path()}">
        @for(var kept : timeless.query().entrySet())<input type="hidden" name="${kept.getKey()}" value="${kept.getValue()}">@endfor
        <label>As of <input name="at" value="${visit.param("at")}" placeholder="2h ago, or 2026-03-03 14:00" size="24"></label>
        <button class="quiet">Show</button>
      </form>
    </div>
    @template.parts.gaps(visit = visit, answer = page.answer())
    @if(!page.findings().isEmpty())
      <p class="notice bad"><b>Needs attention</b>
        @for(var kind : page.findings().entrySet())
          <a href="${visit.page("findings").with("kind", kind.getKey()).with("atPosition", moment.position()).url()}">${Words.spaced(kind.getKey())}: ${kind.getValue()}${page.moreFindings() ? " or more" : ""}</a>
        @endfor
      </p>
    @endif
    @if(page.summary().isPresent())
      @template.parts.sums(visit = visit, summary = page.summary().get(), shown = moment.shown())
    @elseif(!moment.isBeforeTheFirst())
      !{String sums = visit.page("summary").with("atPosition", moment.position()).url();}
      <div class="card tile waiting" hx-get="${sums}" hx-trigger="load delay:400ms" hx-select="#sums" hx-swap="outerHTML"><a href="${sums}">Adding up the whole fleet …</a></div>
    @endif
    <div class="toolbar">
      <nav class="tabs" aria-label="Grouping">
        @for(String by : List.of("node", "pool", "class", "resources"))
          <a href="${visit.here().without("cursor").without(by.equals("resources") ? new String[] {"class", "pool"} : new String[0]).with("groupBy", by).url()}" aria-current="${by.equals(page.groupBy()) ? "true" : null}">${by.equals("resources") ? "CPU, memory and plugins" : "By " + by}</a>
        @endfor
      </nav>
      @for(String filter : List.of("class", "node", "pool"))
        @if(!visit.param(filter).isEmpty())
          <a class="button quiet" href="${visit.here().without(filter, "cursor").url()}" aria-label="Remove the filter ${filter} ${visit.param(filter)}">${filter} ${visit.param(filter)} ×</a>
        @endif
      @endfor
    </div>
    @if(!page.groups().isEmpty())
      <ul class="legend" aria-label="Legend">
        @for(String tenant : page.palette().tenants().stream().limit(10).toList())
          <li><svg class="key part ${page.palette().of(tenant)}" aria-hidden="true"><rect width="100%" height="100%"></rect></svg><a href="${visit.tenant(tenant)}">${tenant}</a></li>
        @endfor
        @if(page.palette().tenants().size() > 10)<li>and ${page.palette().tenants().size() - 10} more, whose colours repeat</li>@endif
        <li class="apart"><svg class="key" aria-hidden="true"></svg>Free</li>
        <li><svg class="key" aria-hidden="true"><rect class="idle" width="100%" height="100%"></rect></svg>Idle, but not usable</li>
        <li><svg class="key" aria-hidden="true"><rect class="unknown" width="100%" height="100%"></rect></svg>Unknown</li>
        <li><svg class="key" aria-hidden="true"><rect class="over" width="100%" height="100%"></rect></svg>Overcommitted</li>
      </ul>
    @endif
    <div class="groups">
      @for(FleetPage.Group group : page.groups())
        <section class="card">
          <h2><a href="${group.url()}">${group.title()}</a></h2>
          @template.parts.devices(visit = visit, devices = group.devices(), placed = page.groupBy().equals("class"))
          @if(group.devices().isEmpty())<p class="muted">No device is of this class.</p>@endif
          @if(group.more())<p class="muted">It has more devices. <a href="${group.url()}">Go on</a>, or search for one.</p>@endif
        </section>
      @endfor
      @for(Doc node : page.nodes())
        <section class="card">
          <h2><a href="${visit.node(node.text("node"))}">${node.text("node")}</a></h2>
          @for(var resource : node.map("capacity").entrySet())
            @template.parts.meter(label = resource.getKey(), used = resource.getValue().text("allocated"), total = resource.getValue().text("total"))
          @endfor
        </section>
      @endfor
    </div>
    @if(page.groups().isEmpty() && page.nodes().isEmpty())
      <div class="card empty">
        @if(!moment.isNow() || !timeless.without("groupBy").query().isEmpty())
          <h2>Nothing to show here</h2>
          <p>Nothing matches at this moment. <a href="${timeless.path()}">See the whole fleet as it is now.</a></p>
        @elseif(visit.cluster().mirror())
          <h2>No devices are published</h2>
          <p>GPUs that a device plugin hands out are under <a href="${timeless.with("groupBy", "resources").url()}">CPU, memory and plugins</a>.</p>
        @else
          <h2>No devices yet</h2>
          <p>Publish some, mirror a Kubernetes cluster, or look at a simulated one:</p>
          <pre tabindex="0" role="group" aria-label="Commands">./shareledger apply -f examples/fleet.yaml --cluster ${visit.cluster().name()}&#10;./shareledger mirror --kubeconfig ~/.kube/config --cluster prod&#10;./shareledger demo</pre>
        @endif
      </div>
    @endif
    @template.parts.pager(visit = visit, answer = page.answer())
  </div>
`)
