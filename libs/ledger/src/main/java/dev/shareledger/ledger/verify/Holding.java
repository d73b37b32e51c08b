package dev.shareledger.ledger.verify;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import org.jspecify.annotations.Nullable;

/**
 * A share from its grant to its release.
 *
 * @param to null if the export does not show its release
 */
public record Holding(
    Share share, ShareAllocated grant, Attribution who, Stamp from, @Nullable Stamp to) {
  Holding endedAt(Stamp end) {
    return new Holding(share, grant, who, from, end);
  }
}
