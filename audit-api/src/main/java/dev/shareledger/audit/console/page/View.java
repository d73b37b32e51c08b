package dev.shareledger.audit.console.page;

/** What a page answers with. */
public sealed interface View {
  /** A template, which gets the visit and this model. */
  record Html(String template, Object model, int status) implements View {}

  record Redirect(String url) implements View {}

  /** The answer of a route, to be saved as a file. */
  record Download(Link route, String file) implements View {}

  static View of(String template, Object model) {
    return new Html(template, model, 200);
  }
}
