@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@param Visit visit
@param Doc refusal
@if(refusal.has("quota"))
  @template.parts.meter(label = "Quota " + refusal.text("quota.quota") + ", " + refusal.text("quota.key") + ". It needs " + refusal.text("quota.needed") + " more.", used = refusal.text("quota.used"), total = refusal.text("quota.hard"))
@endif
@for(Doc request : refusal.list("requests"))
  <p>Request <b>${request.text("request")}</b> wants ${Words.count(request.number("wanted"), "device")} of class ${request.text("deviceClass")}, and ${request.number("fitting")} would do.
    @if(request.has("largest.capacity"))The largest that fits now is ${Words.amounts(request.map("largest.capacity"))}.@endif</p>
  @if(request.has("nearest.0"))
    <div class="scroll" tabindex="0" role="group" aria-label="The nearest devices"><table>
      <thead><tr><th>Nearest device</th><th>Ruled out by</th><th class="number">Needed</th><th class="number">Left</th><th class="number">Short by</th><th>Held by</th></tr></thead>
      <tbody>
      @for(Doc near : request.list("nearest"))
        <tr>
          <td><a href="${visit.device(near)}">${near.text("pool")}/${near.text("device")}</a></td>
          <td>${Words.spaced(near.text("rule"))}${near.has("capacity") ? ": " + near.text("capacity") : ""} ${near.text("detail")}</td>
          <td class="number">${near.text("needed")}</td><td class="number">${near.text("available")}</td><td class="number">${near.text("shortBy")}</td>
          <td>${Words.count(near.number("holders"), "claim")}</td>
        </tr>
      @endfor
      </tbody>
    </table></div>
  @endif
@endfor
@if(refusal.has("nearestNode"))
  <p>The nearest node is <a href="${visit.node(refusal.text("nearestNode.node"))}">${refusal.text("nearestNode.node")}</a>, which is ${refusal.text("nearestNode.shortBy")} of ${refusal.text("nearestNode.resource")} short.</p>
@endif
