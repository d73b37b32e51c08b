package dev.shareledger.domain.pod;

import dev.shareledger.domain.value.Titled;

/** How far a pod has come. It never goes back. */
public enum Phase {
  PENDING,
  RUNNING,
  SUCCEEDED,
  FAILED;

  public boolean finished() {
    return this == SUCCEEDED || this == FAILED;
  }

  @Override
  public String toString() {
    return Titled.of(this);
  }
}
