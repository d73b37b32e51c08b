/** One serial writer for each cluster, with its lease, idempotency keys and group commit. */
@NullMarked
package dev.shareledger.command.writer;

import org.jspecify.annotations.NullMarked;
