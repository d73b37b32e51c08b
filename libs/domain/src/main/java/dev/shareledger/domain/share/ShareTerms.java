package dev.shareledger.domain.share;

import dev.shareledger.domain.value.Sparse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a share's class said of it at its grant. A later change to the class does not reach it.
 *
 * @param limitsEnforced false if its driver takes limits as advice
 * @param releaseIdle whether one that is not enforced or used in time is released, or only flagged
 * @param hidden the capacities that its tenant may not read
 */
public record ShareTerms(
    @Sparse boolean limitsEnforced,
    @Nullable Long enforceSeconds,
    @Nullable Long useSeconds,
    @Sparse boolean releaseIdle,
    @Nullable Long bindingSeconds,
    @Sparse List<String> hidden) {
  public static final ShareTerms NONE = new ShareTerms(false, null, null, false, null, List.of());

  public ShareTerms {
    hidden = List.copyOf(hidden);
  }

  /** As routes spell it. */
  public String enforcement() {
    return limitsEnforced ? "enforced" : "advisory";
  }

  /** For a share that was in use before the ledger knew of it. */
  public ShareTerms untimed() {
    return new ShareTerms(limitsEnforced, null, null, false, null, hidden);
  }
}
