@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import dev.shareledger.audit.console.tenants.TenantsPage
@param Visit visit
@param TenantsPage.Model page
@template.parts.layout(visit = visit, title = "Tenants", section = "tenants", content = @`
  <h1>Tenants</h1>
  @if(page.names().isEmpty())
    <div class="card empty">
      <h2>No tenants yet</h2>
      <p>A tenant is a namespace. Apply one with <code>./shareledger apply -f examples/fleet.yaml</code>.</p>
    </div>
  @else
    <div class="card" id="tenants" hx-get="${page.holdings().isEmpty() ? visit.here().with("wait", "true").url() : null}" hx-trigger="${page.holdings().isEmpty() && visit.param("wait").isEmpty() ? "load" : null}" hx-select="#tenants" hx-swap="outerHTML">
      <div class="scroll" tabindex="0" role="group" aria-label="Tenants"><table>
        <thead><tr><th>Tenant</th><th class="number">Shares</th><th>Holds of devices</th></tr></thead>
        <tbody>
        @for(String name : page.names())
          !{Doc held = page.holdings().map(all -> all.get(name)).orElse(Doc.NONE);}
          <tr>
            <td><a href="${visit.tenant(name)}">${name}</a></td>
            <td class="number">${page.holdings().isEmpty() ? "…" : Words.number(held.number("shares"))}</td>
            <td>${Words.list(held.map("capacity").entrySet().stream().map(each -> Words.amount(each.getValue().text("allocated")) + " of " + each.getKey()).toList())}</td>
          </tr>
        @endfor
        </tbody>
      </table></div>
    </div>
  @endif
  @template.parts.pager(visit = visit, answer = page.answer())
`)
