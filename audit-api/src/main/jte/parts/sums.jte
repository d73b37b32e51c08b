@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Summaries
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.Comparator
@param Visit visit
@param Summaries.Summary summary
@param long shown
<section id="sums" aria-label="Summary">
  <div class="tiles">
    @for(Doc each : summary.classes())
      <div class="card tile">
        <h2><a href="${visit.carry(visit.page("fleet"), "at", "atPosition").with("class", each.text("class")).url()}">Class ${each.text("class")}</a></h2>
        <p class="muted">${Words.count(each.number("devices"), "device")}, ${Words.count(each.number("shares"), "share")}; ${Words.number(each.number("available"))} can take another. ${each.text("error")}</p>
        @for(var capacity : each.map("capacity").entrySet())
          @template.parts.meter(label = Words.spaced(capacity.getKey()), used = capacity.getValue().text("allocated"), total = capacity.getValue().text("total"))
          <p class="muted">The largest share that fits is ${Words.amount(capacity.getValue().text("largest"))}.</p>
        @endfor
      </div>
    @endfor
    @if(!summary.tenants().isEmpty())
      <div class="card tile">
        <h2><a href="${visit.page("tenants").url()}">${Words.count(summary.tenants().size(), "tenant")}</a></h2>
        <ul class="ranks">
          @for(Doc tenant : summary.tenants().stream().sorted(Comparator.comparingLong(each -> -each.number("shares"))).limit(4).toList())
            <li><a href="${visit.tenant(tenant.text("tenant"))}">${tenant.text("tenant")}</a> <span class="muted">${Words.count(tenant.number("shares"), "share")}</span></li>
          @endfor
        </ul>
      </div>
    @endif
  </div>
  @if(summary.position() < shown)
    <p class="muted">These sums are as of event ${Words.number(summary.position())}, at ${Words.time(summary.at())}.</p>
  @endif
</section>
