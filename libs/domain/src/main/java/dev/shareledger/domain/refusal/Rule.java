package dev.shareledger.domain.refusal;

/** What a request can fail on. From {@link #SELECTOR} on, in the order that a device meets them. */
public enum Rule {
  CLASS("class", "belong to no known class"),
  LIMIT("limit", "past the limit"),
  SELECTOR("selector", "not selected"),
  NODE("node", "on a cordoned or unregistered node"),
  LOST("lost", "on a lost, fenced or drained node"),
  POOL("pool", "in an incomplete or invalid pool"),
  TAINT("taint", "tainted"),
  HELD("held", "held"),
  TENANT("tenant", "kept to another tenant"),
  UNKNOWN_CAPACITY("unknownCapacity", "without a requested capacity"),
  POLICY("policy", "with no valid size that large"),
  CAPACITY("capacity", "with too little left"),
  COUNTER("counter", "short of a shared counter"),
  EARMARK("earmark", "kept for a waiting claim"),
  CONSTRAINT("constraint", "ruled out by a constraint"),
  COUNT("count", "too few");

  private final String label;
  private final String phrase;

  Rule(String label, String phrase) {
    this.label = label;
    this.phrase = phrase;
  }

  /** Describes the devices that fell at this rule, as in "3 with too little left". */
  public String phrase() {
    return phrase;
  }

  @Override
  public String toString() {
    return label;
  }
}
