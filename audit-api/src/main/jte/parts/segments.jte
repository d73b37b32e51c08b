@import dev.shareledger.audit.console.page.Segment
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param List<Segment> segments
@param int letters
@for(Segment segment : segments)
  <a href="${segment.url()}" tabindex="-1"><svg class="part ${segment.style()}" x="${Words.length(segment.from())}" width="${Words.length(segment.width())}"><title>${segment.title()}</title><rect width="100%" height="100%"></rect>
  @if(segment.hatched())<rect class="unknown" width="100%" height="100%"></rect>@endif
  <text x="5" y="50%">${segment.label(letters)}</text></svg></a>
@endfor
