@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param Visit visit
@param List<Doc> findings
@for(String kind : findings.stream().map(finding -> finding.text("kind")).distinct().toList())
  !{List<Doc> alike = findings.stream().filter(finding -> finding.text("kind").equals(kind)).toList();}
  <p class="notice bad"><b>${Words.spaced(kind)}.</b> ${alike.get(0).text("detail")} ${alike.get(0).text("blocker")}
    @if(alike.size() > 1)<a href="${visit.page("findings").with("kind", kind).with("node", alike.get(0).text("node")).url()}">More like this</a>@endif
  </p>
@endfor
