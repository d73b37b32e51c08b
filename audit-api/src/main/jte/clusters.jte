@import dev.shareledger.audit.console.page.Link
@import java.util.List
@param List<String> names
@param String subject
@param String csrf
@template.parts.bare(title = "Choose a cluster", content = @`
  @if(names.isEmpty())
    <p>There is no cluster that ${subject} may look at. Ask for the role <code>auditor</code> or <code>operator</code>, or make one with <code>./shareledger demo</code>.</p>
  @endif
  <ul class="choices">
    @for(String name : names)
      <li><a href="${Link.to("/console").then(name).url()}">${name}</a></li>
    @endfor
  </ul>
  <form method="post" action="/console/-/sign-out">
    <input type="hidden" name="csrf" value="${csrf}">
    <button class="quiet">Sign out ${subject}</button>
  </form>
`)
