package dev.shareledger.audit.proofs;

import dev.shareledger.store.log.Checkpoints;
import dev.shareledger.store.log.ClusterHead;

/** A cluster's newest checkpoint, with its log as it stood just before. */
record Signed(ClusterHead cluster, Checkpoints.Served checkpoint) {
  long size() {
    return checkpoint.size();
  }

  /** The newest event that it covers. */
  long position() {
    return size() - 1;
  }
}
