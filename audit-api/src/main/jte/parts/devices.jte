@import dev.shareledger.audit.console.fleet.DeviceBar
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param Visit visit
@param List<DeviceBar> devices
@param boolean placed = false
!{List<DeviceBar.Note> common = DeviceBar.common(devices);}
@if(!common.isEmpty())
  <p class="notes common">@for(DeviceBar.Note note : common)<span class="badge ${note.tone()}">${note.text()}</span>@endfor</p>
@endif
@for(DeviceBar each : devices)
  <div class="device">
    <a href="${visit.device(each.device())}">${placed ? each.device().text("pool") + "/" : ""}${each.device().text("device")}</a>
    <div class="bars">
      @for(DeviceBar.Bar bar : each.bars())
        <svg class="bar" aria-hidden="true">
          @if(bar.blocked())<rect class="idle" width="100%" height="100%"></rect>@endif
          @template.parts.segments(segments = bar.segments(), letters = placed ? 38 : 46)
          @if(bar.limit() < 100)<rect class="over" x="${Words.length(bar.limit())}" width="${Words.length(100 - bar.limit())}" height="100%"></rect>@endif
        </svg>
        <span class="figures">${bar.figures()}<span class="hidden">. ${bar.spoken()}</span></span>
      @endfor
      @if(each.notes().size() > common.size())
        <span class="notes">@for(DeviceBar.Note note : each.notes())@if(!common.contains(note))<span class="badge ${note.tone()}">${note.text()}</span>@endif@endfor</span>
      @endif
    </div>
  </div>
@endfor
