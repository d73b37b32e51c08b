@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param Visit visit
@param List<Doc> holders
<div class="scroll" tabindex="0" role="group" aria-label="Holders"><table>
  <thead><tr><th>Holder</th><th>Device</th><th>Holds</th><th>Since</th></tr></thead>
  <tbody>
  @for(Doc holder : holders)
    <tr>
      @if(holder.has("resource"))
        <td><a href="${visit.pod(holder.text("tenant"), holder.text("pods.0"))}">${holder.text("tenant")}/${holder.text("pods.0")}</a></td>
        <td><a href="${visit.node(holder.text("node"))}">${holder.text("node")}</a></td>
        <td>${holder.text("count")} of ${holder.text("resource")}</td>
      @else
        <td><a href="${visit.claim(holder.text("tenant"), holder.text("claim"))}">${holder.text("claim")}</a></td>
        <td><a href="${visit.device(holder)}">${holder.text("pool")}/${holder.text("device")}</a></td>
        <td>${Words.granted(holder)} @if(!Words.tone(holder.text("state")).equals("good"))<span class="badge ${Words.tone(holder.text("state"))}">${holder.text("state")}</span>@endif</td>
      @endif
      <td class="time">${Words.time(holder.text("from"))}</td>
    </tr>
  @endfor
  </tbody>
</table></div>
