@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@param Visit visit
@param Doc answer
@if(answer.has("gaps.0"))
  !{Doc gap = answer.at("gaps.0");}
  <p class="notice warn">
    @if(gap.text("cause").equals("Snapshot") && !gap.has("to"))
      Nothing is known of this cluster after its snapshot of ${Words.time(gap.text("from"))}.
    @else
      The mirror may have missed changes from ${Words.time(gap.text("from"))} ${gap.has("to") ? "to " + Words.time(gap.text("to")) : "until now"}.
    @endif
    <a href="${visit.page("operations").url()}#gaps">See the gaps</a>
  </p>
@endif
