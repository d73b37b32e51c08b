@import dev.shareledger.audit.console.lookup.FitPage
@import dev.shareledger.audit.console.page.Api
@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import dev.shareledger.web.auth.Permission
@import java.util.List
@param Visit visit
@param FitPage.Model page
@template.parts.layout(visit = visit, title = "Will it fit", section = "fit", content = @`
  <div class="heading"><h1>Will it fit</h1><p class="muted">A dry run against the cluster as it is now. Nothing is recorded.</p></div>
  <div class="columns start">
    <form class="card stack" method="post" action="${visit.here().path()}">
      <input type="hidden" name="csrf" value="${visit.csrf()}">
      <label>A ResourceClaim or a Pod, in YAML or JSON <textarea name="manifest" rows="18" spellcheck="false" required>${page.manifest()}</textarea></label>
      <label>Tenant, unless the manifest names one <input name="tenant" value="${page.tenant()}"></label>
      <p class="actions"><button>Try it</button> <span class="muted">The manifest becomes part of this page's address.</span></p>
    </form>
    <section class="card" id="verdict">
      @if(page.answer().isEmpty())
        <h2>No answer yet</h2>
        <p class="muted">Paste a manifest and try it, to see where it would go or what stands in its way.</p>
        @if(!visit.may(Permission.ALLOCATE))<p class="notice warn">A dry run takes the role platform or admin, which you do not have.</p>@endif
      @else
        !{Api.Answer answer = page.answer().get();}
        @if(answer.doc().has("refusal"))
          <h2><span class="badge bad">No</span> It would be refused</h2>
          <p>${answer.doc().text("refusal.message")}</p>
          @template.parts.refusal(visit = visit, refusal = answer.doc().at("refusal"))
        @elseif(answer.failed())
          <h2><span class="badge warn">Not tried</span> ${answer.status() == 403 ? "You may not ask this" : answer.status() >= 429 ? "Try again in a moment" : "Correct this, and try again"}</h2>
          <p>${answer.problem()}</p>
          <ul>@for(Doc error : answer.doc().list("errors").stream().skip(1).toList())<li><code>${error.text("field")}</code> ${error.text("detail")}</li>@endfor</ul>
        @endif
        @for(Doc object : page.objects())
          !{String node = object.has("spec.nodeName") ? object.text("spec.nodeName") : object.text("status.ledger.node");}
          @if(object.text("status.ledger.state").matches("Allocated|Placed"))
            <h2><span class="badge good">Yes</span> ${object.text("metadata.name")} ${object.is("status.ledger.dryRun") && answer.status() == 201 ? "would fit" : "is already"}@if(!node.isEmpty()) on <a href="${visit.node(node)}">${node}</a>@endif</h2>
          @else
            <h2><span class="badge warn">${object.text("status.ledger.state")}</span> ${object.text("metadata.name")} exists already</h2>
            <p>${object.text("status.ledger.refusal.message")}</p>
          @endif
          <ul>
            @for(Doc share : object.list("status.ledger.shares"))
              <li>Request ${share.text("request")} gets <a href="${visit.device(share)}">${share.text("pool")}/${share.text("device")}</a>${share.map("granted").isEmpty() ? "" : ", and is charged " + Words.amounts(share.map("granted"))}.</li>
            @endfor
            @if(object.has("status.ledger.charged"))<li>Its node is charged ${Words.amounts(object.map("status.ledger.charged"))}.</li>@endif
          </ul>
        @endfor
        !{List<Doc> unjudged = page.objects().isEmpty() ? answer.doc().list("unjudged") : page.objects().get(0).list("status.ledger.unjudged");}
        @if(!unjudged.isEmpty())<p class="notice warn">Kubernetes also heeds these, which were not judged: ${Words.list(unjudged.stream().map(Doc::text).toList())}.</p>@endif
        <details><summary>The whole answer</summary><pre class="raw" tabindex="0" role="group" aria-label="The answer as JSON">${answer.doc().pretty()}</pre></details>
      @endif
    </section>
  </div>
`)
