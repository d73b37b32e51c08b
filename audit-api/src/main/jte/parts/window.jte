@import dev.shareledger.audit.console.page.Visit
@import dev.shareledger.audit.console.page.Window
@param Visit visit
<form class="window" action="${visit.here().path()}">
  @for(var kept : visit.here().without("from", "to", "cursor").query().entrySet())
    <input type="hidden" name="${kept.getKey()}" value="${kept.getValue()}">
  @endfor
  <span class="tabs">
    @for(var preset : Window.PRESETS)
      <a href="${visit.here().without("to", "cursor").with("from", preset.getKey()).url()}" aria-current="${preset.getKey().equals(visit.param("from").isEmpty() ? Window.USUAL : visit.param("from")) ? "true" : null}">${preset.getValue()}</a>
    @endfor
  </span>
  <label>From <input name="from" value="${visit.param("from")}" placeholder="${Window.USUAL}" size="14"></label>
  <label>To <input name="to" value="${visit.param("to")}" placeholder="now" size="14"></label>
  <button class="quiet">Show</button>
</form>
