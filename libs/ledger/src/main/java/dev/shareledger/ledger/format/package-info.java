/** How events and snapshots become bytes, and how old bytes are read. */
@NullMarked
package dev.shareledger.ledger.format;

import org.jspecify.annotations.NullMarked;
