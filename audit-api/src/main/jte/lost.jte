@import dev.shareledger.web.problem.Problem
@param Problem problem
@template.parts.bare(title = "That cannot be shown", content = @`
  <p>${problem.getMessage()}</p>
  <p><a class="button" href="/console/">${problem.status() == 401 ? "Sign in" : "Go to your clusters"}</a></p>
`)
