@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import dev.shareledger.audit.console.stories.Told
@param Visit visit
@param Told told
@param boolean open = false
!{Doc event = told.event();}
<li class="told ${told.tone()}">
  <details open="${open}">
    <summary><time datetime="${event.text("time")}">${Words.time(event.text("time"))}</time> <span class="sentence">${told.sentence()}@if(event.has("reason")) <q>${event.text("reason")}</q>@endif</span></summary>
    <dl class="facts">
      <div><dt>Event</dt><dd><a href="${visit.page("event").with("position", told.position()).url()}">${told.position()}</a>, ${told.type()}</dd></div>
      <div><dt>Actor</dt><dd><a href="${visit.page("events").with("actor", event.text("actor")).url()}">${event.text("actor")}</a>@if(event.has("onbehalfof")), for <q>${event.text("onbehalfof")}</q>@endif</dd></div>
      <div><dt>Reason</dt><dd>${event.has("reason") ? event.text("reason") : "None was given"}</dd></div>
      @if(event.has("reference"))<div><dt>Reference</dt><dd>${event.text("reference")}</dd></div>@endif
      @if(event.has("kubetime"))<div><dt>By Kubernetes' clock</dt><dd>${Words.time(event.text("kubetime"))}</dd></div>@endif
      @for(String version : told.policyVersions())
        <div><dt>Policy version</dt><dd>@if(visit.seesAll())<a href="${visit.page("event").with("position", version).url()}">${version}</a>@else${version}@endif</dd></div>
      @endfor
      @if(!told.url().isEmpty())<div><dt>About</dt><dd><a href="${told.url()}">${event.text("subject")}</a></dd></div>@endif
    </dl>
    @if(event.has("data.refusal"))
      @template.parts.refusal(visit = visit, refusal = event.at("data.refusal"))
    @endif
    <pre class="raw" tabindex="0" role="group" aria-label="Event ${told.position()} as JSON">${event.pretty()}</pre>
  </details>
</li>
