package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The answer to a command. */
public sealed interface Outcome {
  /** The cluster exists. */
  record ClusterReady(ClusterInfo cluster, boolean created) implements Outcome {}

  /** Every object stands as it was given; one change for each, in order. */
  record Applied(List<Change> changes) implements Outcome {}

  /** What applying did to one object, and its version now. */
  record Change(Result result, long version, @Nullable String warning) {
    public Change(Result result, long version) {
      this(result, version, null);
    }
  }

  /** Prints as kubectl words it. */
  enum Result {
    CREATED,
    CONFIGURED,
    UNCHANGED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The object as it last stood. */
  record Deleted(Stored<?> object) implements Outcome {}

  /** The claim holds its shares: newly, or since an earlier command with the same spec. */
  record Allocated(Claim claim, boolean created) implements Outcome {}

  /** The claim is gone; it is null if it was gone before. */
  record Released(String namespace, String name, @Nullable Claim claim) implements Outcome {}

  /** The freeze that now stands, or null if none does. */
  record FreezeSet(@Nullable String namespace, @Nullable Freeze freeze, boolean changed)
      implements Outcome {}

  /** The action is in the log. */
  record Recorded() implements Outcome {}

  /** Valid, but not carried out. This is recorded. */
  record Refused(Refusal refusal) implements Outcome {}

  /** There is no such object. */
  record NotFound(String message) implements Outcome {}

  /** A precondition does not hold. */
  record Stale(String message) implements Outcome {}

  /** The input is at odds with what is stored. */
  record Invalid(List<FieldError> errors) implements Outcome {}
}
