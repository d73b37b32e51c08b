@import dev.shareledger.audit.console.fleet.DeviceBar
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@param Visit visit
@param DeviceBar each
@param boolean placed = false
<div class="device">
  <a href="${visit.device(each.device())}">${placed ? each.device().text("pool") + "/" : ""}${each.device().text("device")}</a>
  <div class="bars">
    @for(DeviceBar.Bar bar : each.bars())
      <svg class="bar" aria-hidden="true">
        @if(bar.blocked())<rect class="idle" width="100%" height="100%"></rect>@endif
        @template.parts.segments(segments = bar.segments())
        @if(bar.limit() < 100)<rect class="over" x="${Words.length(bar.limit())}" width="${Words.length(100 - bar.limit())}" height="100%"></rect>@endif
      </svg>
      <span class="figures">${bar.figures()}<span class="hidden">. ${bar.spoken()}</span></span>
    @endfor
    @if(!each.notes().isEmpty())
      <span class="notes">@for(DeviceBar.Note note : each.notes())<span class="badge ${note.tone()}">${note.text()}</span>@endfor</span>
    @endif
  </div>
</div>
