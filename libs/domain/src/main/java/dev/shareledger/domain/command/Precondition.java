package dev.shareledger.domain.command;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the caller believes of the object that a command is about.
 *
 * @param mustExist whether {@code If-Match} was given at all
 * @param versions the versions that it names; empty means any
 */
public record Precondition(boolean mustExist, Set<Long> versions, @Nullable String uid) {
  public static final Precondition NONE = new Precondition(false, Set.of(), null);

  public Precondition {
    versions = Set.copyOf(versions);
  }

  /** Why an object that exists is not the one that the caller means, or null if it is. */
  public Outcome.@Nullable Stale check(String what, @Nullable String actualUid, long version) {
    if (uid != null && !uid.equals(actualUid)) {
      return new Outcome.Stale(what + " has UID " + actualUid + ", not " + uid + ".");
    }
    if (!versions.isEmpty() && !versions.contains(version)) {
      return new Outcome.Stale(
          what + " is at version " + version + ", which If-Match does not name.");
    }
    return null;
  }

  /** Why an object may not be created, or null if it may. */
  public Outcome.@Nullable Stale checkAbsent(String what) {
    return mustExist ? new Outcome.Stale(what + " does not exist, so If-Match cannot hold.") : null;
  }
}
