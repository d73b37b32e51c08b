@param String title
@param String message
@param boolean provider
@param boolean links
@template.parts.bare(title = title, content = @`
  <p>${message}</p>
  @if(provider)
    <p><a class="button" href="/console/-/sign-in">Sign in</a></p>
  @elseif(links)
    <p>For a link that signs you in, run this on the machine of the dev server:</p>
    <pre>./shareledger console</pre>
  @else
    <p>This server has no way to sign in yet. Its operator must set <code>SHARELEDGER_CONSOLE_CLIENT_ID</code> and <code>SHARELEDGER_CONSOLE_URL</code>.</p>
  @endif
`)
