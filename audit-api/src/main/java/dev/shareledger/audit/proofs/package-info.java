/** Checkpoints, proofs, exports and evidence. Their bytes and hashes come from the log itself. */
@NullMarked
package dev.shareledger.audit.proofs;

import org.jspecify.annotations.NullMarked;
