package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.PendingClaim;

/** A claim that had no shares is gone. */
public record ClaimWithdrawn(String namespace, String claim, String uid, Cause cause)
    implements Event {
  public static ClaimWithdrawn of(PendingClaim pending, Cause cause) {
    return new ClaimWithdrawn(
        pending.claim().namespace(), pending.claim().name(), pending.uid(), cause);
  }

  /** Why it is gone. */
  public enum Cause {
    DELETED("Deleted"),
    EXPIRED("Expired"),
    TOO_LARGE("TooLarge");

    private final String label;

    Cause(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(namespace, claim);
  }
}
