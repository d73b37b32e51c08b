package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.Ending;
import dev.shareledger.ledger.format.Standing;
import org.jspecify.annotations.Nullable;

/**
 * A share from its grant to its release.
 *
 * @param share at its size when it had this standing
 * @param to null if the export does not show its release
 * @param release null likewise
 * @param kube Kubernetes' own times for its grant
 */
public record Holding(
    Share share,
    ShareAllocated grant,
    Attribution who,
    Stamp from,
    Standing standing,
    @Nullable Stamp to,
    @Nullable Ending release,
    KubeTimes kube) {

  public Holding(
      Share share,
      ShareAllocated grant,
      Attribution who,
      Stamp from,
      Standing standing,
      @Nullable Stamp to,
      @Nullable Ending release) {
    this(share, grant, who, from, standing, to, release, KubeTimes.NONE);
  }

  Holding endedAt(Stamp end, Ending why) {
    return new Holding(share, grant, who, from, standing, end, why, kube);
  }

  Holding after(ShareChanged.Change change) {
    DeviceStatus status = requireNonNullElse(change.status(), standing.status());
    return with(share.sized(change.size()), new Standing(change.life(), status, standing.ending()));
  }

  Holding after(Ending ending) {
    return with(
        share,
        new Standing(
            standing.life(), standing.status(), requireNonNullElse(standing.ending(), ending)));
  }

  Holding freed() {
    return with(share, new Standing(standing.life().ended(), standing.status(), standing.ending()));
  }

  private Holding with(Share sized, Standing next) {
    return new Holding(sized, grant, who, from, next, to, release, kube);
  }
}
