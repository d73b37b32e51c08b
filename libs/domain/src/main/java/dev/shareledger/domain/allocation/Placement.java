package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.refusal.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All of a claim's devices, or none. */
public sealed interface Placement {
  /**
   * The devices, in request order.
   *
   * @param node null only for a claim that asks for nothing and is not pinned
   */
  record Granted(@Nullable String node, List<Share> shares) implements Placement {}

  /** No device is granted. */
  record Denied(Refusal refusal) implements Placement {}
}
