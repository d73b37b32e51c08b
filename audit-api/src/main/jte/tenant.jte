@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Link
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import dev.shareledger.audit.console.tenants.Chart
@import dev.shareledger.audit.console.tenants.TenantPage
@param Visit visit
@param TenantPage.Model page
!{Link csv = visit.carry(visit.page("usage.csv"), "name", "from", "to");}
@template.parts.layout(visit = visit, title = "Tenant " + page.name(), section = "tenants", content = @`
  <div class="heading"><h1>Tenant ${page.name()}</h1><a href="${visit.page("events").with("tenant", page.name()).url()}">Its events</a><a href="${visit.page("findings").with("tenant", page.name()).url()}">Its findings</a></div>
  @template.parts.gaps(visit = visit, answer = page.series().doc())
  <div class="columns">
    <section class="card">
      <h2>Holds now</h2>
      <dl class="facts large">
        <div><dt>Shares</dt><dd>${Words.number(page.holdings().number("shares"))}</dd></div>
        @for(var held : page.holdings().map("capacity").entrySet())
          <div><dt>Device ${held.getKey()}</dt><dd>${Words.amount(held.getValue().text("allocated"))}</dd></div>
        @endfor
        @for(var held : page.ofNodes().map("capacity").entrySet())
          <div><dt>${held.getKey().equals("pods") ? "Pods" : "Node " + held.getKey()}</dt><dd>${Words.amount(held.getValue().text("allocated"))}</dd></div>
        @endfor
      </dl>
    </section>
    <section class="card">
      <h2>Against its quotas</h2>
      @if(page.quotas().failed())
        <p class="notice warn">${page.quotas().problem()}</p>
      @elseif(page.quotas().doc().items().isEmpty())
        <p class="muted">It has none. Apply a ResourceQuota to limit it.</p>
      @endif
      @for(Doc quota : page.quotas().doc().items())
        @for(var hard : quota.map("status.hard").entrySet())
          @template.parts.meter(label = hard.getKey().replace(".deviceclass.shareledger.dev/", " "), used = quota.at("status.used").member(hard.getKey()).text(), total = hard.getValue().text())
        @endfor
      @endfor
    </section>
  </div>
  <section class="card">
    <div class="heading"><h2>Usage over time</h2>@template.parts.window(visit = visit)</div>
    @if(page.series().failed())
      <p class="notice warn">${page.series().problem()}</p>
    @elseif(page.charts().isEmpty())
      <p class="muted">It held nothing in this time. Choose a longer one above.</p>
    @endif
    <div class="columns">
      @for(Chart chart : page.charts())
        <figure>
          <figcaption><b>${chart.title()}</b> <span class="muted">at most ${chart.peak()}, on average ${chart.mean()}</span></figcaption>
          <svg class="chart" role="img" aria-label="${chart.title()}: at most ${chart.peak()}, on average ${chart.mean()}">
            @for(int at = 0; at < chart.heights().size(); at++)
              <rect class="level" x="${Words.length(100.0 * at / chart.heights().size())}" width="${Words.length(85.0 / chart.heights().size())}" y="${Words.length(100 - chart.heights().get(at))}" height="${Words.length(chart.heights().get(at))}"><title>${chart.labels().get(at)}</title></rect>
            @endfor
          </svg>
          <div class="axis"><span>${Words.time(page.series().doc().text("from"))}</span><span>${Words.time(page.series().doc().text("to"))}</span></div>
        </figure>
      @endfor
    </div>
    <p class="actions"><a class="button quiet" href="${csv.url()}">Download CSV by claim</a><a class="button quiet" href="${csv.with("of", "nodes").url()}">Download CSV by pod</a></p>
  </section>
  <section class="card">
    <div class="heading"><h2>Latest refusals</h2><a href="${visit.page("events").with("tenant", page.name()).with("type", "claim.refused").url()}">All refused claims</a></div>
    @if(page.refusals().isEmpty())<p class="muted">Nothing has been refused.</p>@endif
    @template.parts.story(visit = visit, events = page.refusals())
  </section>
  <section class="card">
    <h2>Its devices</h2>
    @if(page.shares().items().isEmpty())
      <p class="muted">It holds none. <a href="${visit.page("fit").with("tenant", page.name()).url()}">See what would fit.</a></p>
    @else
      @template.parts.holders(visit = visit, holders = page.shares().items())
    @endif
    @template.parts.pager(visit = visit, answer = page.shares())
  </section>
`)
