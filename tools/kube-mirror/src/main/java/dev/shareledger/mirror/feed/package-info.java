/** The mirror's side of the ledger's feed routes. */
@NullMarked
package dev.shareledger.mirror.feed;

import org.jspecify.annotations.NullMarked;
