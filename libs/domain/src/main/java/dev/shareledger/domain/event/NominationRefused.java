package dev.shareledger.domain.event;

import dev.shareledger.domain.refusal.Refusal;
import org.jspecify.annotations.Nullable;

/** An outside nomination, or the withdrawal of one, was valid and changed nothing. */
public record NominationRefused(
    String namespace,
    String name,
    int priority,
    String node,
    String decisionId,
    @Nullable String algorithmVersion,
    Refusal refusal)
    implements Event {
  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofPod(namespace, name);
  }
}
