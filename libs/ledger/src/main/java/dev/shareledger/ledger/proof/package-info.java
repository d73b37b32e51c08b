/** Signed checkpoints, and RFC 6962 proofs against them. */
@NullMarked
package dev.shareledger.ledger.proof;

import org.jspecify.annotations.NullMarked;
