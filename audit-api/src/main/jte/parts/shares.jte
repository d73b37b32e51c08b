@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param Visit visit
@param List<Doc> shares
<div class="scroll" tabindex="0" role="group" aria-label="Shares"><table>
  <thead><tr><th>Share</th><th>Holder</th><th>Device</th><th>Granted</th><th>State</th><th>From</th><th>To</th></tr></thead>
  <tbody>
  @for(Doc share : shares)
    <tr>
      <td><a class="id" href="${visit.share(share.text("id"))}">${share.text("id").substring(0, Math.min(8, share.text("id").length()))}</a></td>
      <td><a href="${visit.claim(share.text("tenant"), share.text("claim"))}">${share.text("tenant")}/${share.text("claim")}</a></td>
      <td><a href="${visit.device(share)}">${share.text("pool")}/${share.text("device")}</a></td>
      <td>${Words.granted(share)}</td>
      <td><span class="badge ${Words.tone(share.text("state"))}">${share.text("state")}</span></td>
      <td class="time">${Words.time(share.text("from"))}</td>
      <td class="time">${share.has("to") ? Words.time(share.text("to")) : "Still held"}</td>
    </tr>
  @endfor
  </tbody>
</table></div>
