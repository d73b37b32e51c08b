package dev.shareledger.domain.claim;

import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A claim as its author wrote it. The ledger makes up a missing UID.
 *
 * @param template the name of the applied template that it was made from, if any
 * @param ttlSeconds how long it lives from its grant, unless it is renewed; null for ever
 * @param requeues how often it has lost its devices and gone back to the queue
 */
public record ClaimDraft(
    String namespace,
    String name,
    @Nullable String uid,
    Map<String, String> labels,
    ClaimSpec spec,
    @Nullable String template,
    @Nullable Long ttlSeconds,
    @Sparse int requeues) {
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

  public ClaimDraft(
      String namespace,
      String name,
      @Nullable String uid,
      Map<String, String> labels,
      ClaimSpec spec,
      @Nullable String template) {
    this(namespace, name, uid, labels, spec, template, null, 0);
  }

  public ClaimDraft withUid(String other) {
    return new ClaimDraft(namespace, name, other, labels, spec, template, ttlSeconds, requeues);
  }

  public ClaimDraft living(@Nullable Long seconds) {
    return new ClaimDraft(namespace, name, uid, labels, spec, template, seconds, requeues);
  }
}
