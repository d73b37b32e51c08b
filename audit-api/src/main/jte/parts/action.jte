@import dev.shareledger.audit.console.operations.Action
@import dev.shareledger.audit.console.page.Visit
@param Visit visit
@param Action action
@param String name
@param String tenant = ""
@param String uid = ""
@param String version = ""
@if(action.isOpenTo(visit))
  <a class="button quiet small" href="${action.on(visit, name).with("tenant", tenant).with("uid", uid).with("version", version).url()}" aria-label="${action.button()} ${name}">${action.button()}</a>
@endif
