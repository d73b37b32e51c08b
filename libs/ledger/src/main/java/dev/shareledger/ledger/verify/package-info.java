/** Checks a log's events against signed checkpoints and against capacity. It does no I/O. */
@NullMarked
package dev.shareledger.ledger.verify;

import org.jspecify.annotations.NullMarked;
