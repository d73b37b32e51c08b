package dev.shareledger.store.view;

/** What events can be looked up by. Each is a query parameter too. */
public enum Term {
  SHARE("shareId"),
  CLAIM("claim"),
  POD("pod"),
  DEVICE("device"),
  NODE("node"),
  POOL("pool"),
  TENANT("tenant"),
  ACTOR("actor"),
  TYPE("type");

  private final String parameter;

  Term(String parameter) {
    this.parameter = parameter;
  }

  public String parameter() {
    return parameter;
  }

  /** The value of {@code views.postings.term}. */
  public String of(String value) {
    return parameter + ":" + value;
  }
}
