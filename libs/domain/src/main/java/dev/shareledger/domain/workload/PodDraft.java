package dev.shareledger.domain.workload;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pod as its author wrote it. The ledger makes up a missing UID. */
public record PodDraft(
    String namespace,
    String name,
    @Nullable String uid,
    Map<String, String> labels,
    PodSpec spec,
    Sizes sizes) {
  public PodDraft {
    labels = Sorted.copyOf(labels);
  }
}
