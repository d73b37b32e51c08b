package dev.shareledger.domain.claim;

import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim as its author wrote it. The ledger makes up a missing UID.
 *
 * @param template the name of the applied template that it was made from, if any
 */
public record ClaimDraft(
    String namespace,
    String name,
    @Nullable String uid,
    Map<String, String> labels,
    ClaimSpec spec,
    @Nullable String template) {
  public ClaimDraft {
    labels = Sorted.copyOf(labels);
  }

  public ClaimDraft(
      String namespace,
      String name,
      @Nullable String uid,
      Map<String, String> labels,
      ClaimSpec spec) {
    this(namespace, name, uid, labels, spec, null);
  }

  public ClaimDraft withUid(String other) {
    return new ClaimDraft(namespace, name, other, labels, spec, template);
  }
}
