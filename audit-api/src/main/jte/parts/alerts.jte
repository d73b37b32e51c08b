@import dev.shareledger.audit.console.page.Doc
@import dev.shareledger.audit.console.page.Words
@import java.util.List
@param List<Doc> findings
@for(Doc finding : findings)
  <p class="notice bad"><b>${Words.spaced(finding.text("kind"))}.</b> ${finding.text("detail")} ${finding.text("blocker")}</p>
@endfor
