@import dev.shareledger.audit.console.operations.Action
@import dev.shareledger.audit.console.operations.OperationsPage
@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@import java.util.Locale
@param Visit visit
@param OperationsPage.Model page
@template.parts.layout(visit = visit, title = "Operations", section = "operations", content = @`
  <h1>Operations</h1>
  @if(page.done().isPresent())<p class="notice good" role="status">${page.done().get().button()}: that is recorded.</p>@endif
  <div class="tiles">
    <section class="card tile">
      <h2>The log</h2>
      @template.parts.failed(answer = page.status())
      @if(!page.status().failed())
        !{Doc status = page.status().doc();}
        <p class="large">${Words.count(status.number("position") + 1, "event")}</p>
        <p class="muted">Written by ${status.has("owner.replica") ? status.text("owner.replica") : "nobody at the moment"}. Kafka is ${Words.count(status.number("relay.lag"), "event")} behind.</p>
        @if(status.has("owner.error") || status.has("relay.error"))<p class="notice bad">${status.text("owner.error")} ${status.text("relay.error")}</p>@endif
      @endif
    </section>
    <section class="card tile">
      <h2>Projection lag</h2>
      @template.parts.failed(answer = page.projections())
      @for(Doc view : page.projections().doc().items())
        <p class="large">${Words.count(view.number("lag"), "event")} <span class="badge ${Words.tone(view.text("state"))}">${view.text("state")}</span></p>
        <p class="muted">The view ${view.text("name")} is at event ${Words.number(view.number("position"))}. ${view.text("error")}</p>
        <p class="actions">
          @template.parts.action(visit = visit, action = Action.REBUILD, name = view.text("name"))
          @template.parts.action(visit = visit, action = Action.COMPARE, name = view.text("name"))
        </p>
      @endfor
    </section>
    <section class="card tile">
      <h2>Latest checkpoint</h2>
      @template.parts.failed(answer = page.checkpoint())
      @if(!page.checkpoint().failed())
        <p class="large">${Words.count(Long.parseLong(page.checkpointLine(1)), "event")} signed</p>
        <details><summary>The signed note</summary><pre class="raw" tabindex="0" role="group" aria-label="The signed note">${page.checkpoint().text()}</pre></details>
      @endif
    </section>
  </div>
  @template.parts.jobs(visit = visit, page = page)
  <div class="columns start">
    <section class="card">
      <h2>Lost nodes</h2>
      @template.parts.failed(answer = page.reclaiming())
      !{Doc reclaiming = page.reclaiming().doc();}
      @if(!page.reclaiming().failed())
        <p class="muted">${reclaiming.number("lostNodes") == 0 ? "None is lost." : Words.count(reclaiming.number("unknownShares"), "share") + " on them stay charged until they return or are fenced."}</p>
      @endif
      @if(reclaiming.is("halted"))
        <p class="notice warn">Freeing by self-stop is halted. @template.parts.action(visit = visit, action = Action.RECLAIM, name = "")</p>
      @endif
      <ul class="rows">
        @for(Doc node : reclaiming.list("lost").stream().limit(50).toList())
          <li><span><a href="${visit.node(node.text())}">${node.text()}</a> <span class="badge bad">Lost</span></span>@template.parts.action(visit = visit, action = Action.FENCE, name = node.text())</li>
        @endfor
      </ul>
      @if(reclaiming.number("lostNodes") > 50)<p class="muted">These are the first 50 of ${Words.number(reclaiming.number("lostNodes"))}. <code>shareledger reclaiming</code> has more.</p>@endif
    </section>
    <section class="card">
      <h2>Resizes to approve</h2>
      @template.parts.failed(answer = page.proposals())
      @if(!page.proposals().failed() && page.proposals().doc().items().isEmpty())<p class="muted">None waits.</p>@endif
      <ul class="rows">
        @for(Doc pod : page.proposals().doc().items())
          !{Doc about = pod.at("metadata"); Doc proposal = pod.at("status.ledger.resize.proposal");}
          <li>
            <div><a href="${visit.pod(about.text("namespace"), about.text("name"))}">${about.text("namespace")}/${about.text("name")}</a>
              to ${Words.list(proposal.list("containers").stream().map(each -> Words.amounts(each.map("resources.requests"))).toList())} ${Words.amounts(proposal.map("resources.requests"))}
              <div class="muted">Asked by ${proposal.text("requester")}; ${proposal.text("why")}.</div>
            </div>
            <span class="actions">
              @for(Action action : List.of(Action.APPROVE, Action.REJECT))
                @template.parts.action(visit = visit, action = action, name = about.text("name"), tenant = about.text("namespace"), uid = about.text("uid"), version = about.text("resourceVersion"))
              @endfor
            </span>
          </li>
        @endfor
      </ul>
      @if(page.proposals().doc().has("next"))<p class="muted">More wait, and appear as these are settled.</p>@endif
    </section>
  </div>
  <section class="card">
    <h2>Rollouts</h2>
    @template.parts.failed(answer = page.rollouts())
    @if(!page.rollouts().failed() && page.rollouts().doc().items().isEmpty())<p class="muted">There is none. <code>shareledger rollout start</code> resizes many pods in turn.</p>@endif
    <ul class="rows">
      @for(Doc rollout : page.rolloutsShown())
        <li>
          <div><b>${rollout.text("namespace")}/${rollout.text("name")}</b> <span class="badge ${Words.tone(rollout.text("state"))}">${Words.spaced(rollout.text("state"))}</span>
            <div class="muted">By ${rollout.text("requester")}: ${Words.list(rollout.map("counts").entrySet().stream().map(each -> each.getValue().text() + " " + each.getKey().toLowerCase(Locale.ROOT)).toList())}. ${rollout.text("message")}</div>
          </div>
          <span class="actions">
            @for(Action action : Action.forRollout(rollout.text("state")))
              @template.parts.action(visit = visit, action = action, name = rollout.text("name"), tenant = rollout.text("namespace"), uid = rollout.text("uid"))
            @endfor
          </span>
        </li>
      @endfor
    </ul>
  </section>
  @if(visit.cluster().mirror())
    <section class="card" id="gaps">
      <h2>The mirror's gaps</h2>
      @template.parts.failed(answer = page.gaps())
      @if(page.gaps().doc().has("feed.currentSince"))<p class="muted">It has been in step since ${Words.time(page.gaps().doc().text("feed.currentSince"))}.</p>@endif
      <ul class="rows">
        @for(Doc gap : page.gaps().doc().items())
          <li><span>${Words.time(gap.text("from"))} to ${gap.has("to") ? Words.time(gap.text("to")) : "now"} <span class="muted">${gap.text("detail")}</span></span><span class="badge warn">${Words.spaced(gap.text("cause"))}</span></li>
        @endfor
      </ul>
    </section>
  @endif
`)
