@import dev.shareledger.audit.console.Assets
@import gg.jte.Content
@param String title
@param Content content
<!DOCTYPE html>
<html lang="en">
@template.parts.head(title = title)
<body>
<main class="door">
  <p class="brand"><img src="${Assets.url("icon.svg")}" alt="" width="26" height="26">ShareLedger</p>
  <div class="card">
    <h1>${title}</h1>
    ${content}
  </div>
</main>
</body>
</html>
