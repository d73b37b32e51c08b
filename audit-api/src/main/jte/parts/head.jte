@import dev.shareledger.audit.console.Assets
@param String title
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="color-scheme" content="light dark">
  <meta name="htmx-config" content='{"includeIndicatorStyles":false,"allowEval":false,"allowScriptTags":false,"historyCacheSize":0,"refreshOnHistoryMiss":true,"attributesToSettle":[]}'>
  <title>${title} · ShareLedger</title>
  <link rel="icon" href="${Assets.url("icon.svg")}">
  <link rel="stylesheet" href="${Assets.url("console.css")}">
  <script src="${Assets.url("htmx.js")}" defer></script>
  <script src="${Assets.url("console.js")}" defer></script>
</head>
