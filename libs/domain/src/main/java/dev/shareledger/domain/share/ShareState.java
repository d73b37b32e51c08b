package dev.shareledger.domain.share;

import dev.shareledger.domain.value.Titled;

/** Where a share stands. The diagram is in docs/shares.md. */
public enum ShareState {
  ALLOCATED,
  ENFORCED,
  FAILED,
  RELEASING,
  UNKNOWN,
  RELEASED;

  @Override
  public String toString() {
    return Titled.of(this);
  }
}
