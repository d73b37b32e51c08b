package dev.shareledger.domain.claim;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A claim as its author wrote it. The ledger makes up a missing UID. */
public record ClaimDraft(
    String namespace,
    String name,
    @Nullable String uid,
    Map<String, String> labels,
    ClaimSpec spec) {
  public ClaimDraft {
    labels = Sorted.copyOf(labels);
  }
}
