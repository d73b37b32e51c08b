@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import dev.shareledger.audit.console.stories.StoryPage
@param Visit visit
@param StoryPage.Model page
@template.parts.layout(visit = visit, title = Words.spaced(page.kind()) + " " + page.title(), section = "events", content = @`
  <div class="heading">
    <h1>${Words.spaced(page.kind())} ${page.title()}</h1>
    @if(!page.tenant().isEmpty())<p class="muted">of <a href="${visit.tenant(page.tenant())}">${page.tenant()}</a></p>@endif
    <a class="button" href="${page.evidence()}">Download evidence</a>
  </div>
  @template.parts.gaps(visit = visit, answer = page.answer())
  @template.parts.alerts(visit = visit, findings = page.findings())
  @if(page.kind().equals("share") && !page.shares().isEmpty())
    !{Doc share = page.shares().get(page.shares().size() - 1);}
    <dl class="card facts">
      <div><dt>State</dt><dd><span class="badge ${Words.tone(share.text("state"))}">${share.text("state")}</span></dd></div>
      <div><dt>Claim</dt><dd><a href="${visit.claim(share.text("tenant"), share.text("claim"))}">${share.text("claim")}</a></dd></div>
      <div><dt>Device</dt><dd><a href="${visit.device(share)}">${share.text("pool")}/${share.text("device")}</a></dd></div>
      <div><dt>Granted</dt><dd>${Words.granted(share)}</dd></div>
      <div><dt>Limits</dt><dd>${Words.spaced(share.text("enforcement"))}</dd></div>
      <div><dt>Held</dt><dd>${Words.time(share.text("from"))} to ${share.has("to") ? Words.time(share.text("to")) : "now"}</dd></div>
    </dl>
  @elseif(!page.shares().isEmpty())
    <section class="card">
      <h2>Its shares</h2>
      @template.parts.shares(visit = visit, shares = page.shares())
    </section>
  @endif
  <section class="card">
    <div class="heading"><h2>What happened</h2><p class="muted">Open a line for its actor, reason, policy version and raw event.</p></div>
    @template.parts.story(visit = visit, events = page.events())
    @template.parts.pager(visit = visit, answer = page.answer(), next = "Later events")
  </section>
  <p class="muted">The evidence has these events with their proofs. Check it offline with <code>shareledger verify --bundle FILE --key KEY</code>.</p>
`)
