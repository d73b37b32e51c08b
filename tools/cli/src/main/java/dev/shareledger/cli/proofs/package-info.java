/** Fetches checkpoints, proofs, exports and evidence. */
@NullMarked
package dev.shareledger.cli.proofs;

import org.jspecify.annotations.NullMarked;
