package dev.shareledger.domain.mirror;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import java.util.Map;

/**
 * Something wrong with one mirrored object that no sum of charges shows. It is a finding.
 *
 * @param facts the names and figures behind the detail
 */
public record Anomaly(
    Kind kind, ObjectRef object, String detail, @Sparse Map<String, String> facts, Instant since) {
  /** Prints as the kind of its finding. */
  public enum Kind {
    LEAK,
    STRANDED,
    NOMINATION_STUCK,
    RESIZE_STUCK,
    NEGATIVE_AMOUNT,
    UNREADABLE;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  public Anomaly {
    facts = Sorted.copyOf(facts);
  }
}
