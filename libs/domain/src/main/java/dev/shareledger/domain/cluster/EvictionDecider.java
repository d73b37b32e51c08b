package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.Marks;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.event.EvictionSet;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works out when NoExecute taints end allocations. */
final class EvictionDecider {
  // Longer than any ledger runs, and short enough to be added to a time.
  private static final long MAX_SECONDS = Duration.ofDays(365_000).toSeconds();

  private EvictionDecider() {}

  static Decision review(
      Script script, ShareCommand.ReviewTaints command, SelectorEngine selectors) {
    Marks marks = new Marks(script.state().index(), selectors);
    for (long grant : command.grants()) {
      Claim stored = script.state().claims().findGrant(grant);
      Claim claim = stored == null ? null : script.latest(stored);
      if (claim == null || claim.course().ending() != null) {
        continue;
      }
      Course.Eviction eviction = firstOf(claim, marks::evicting);
      if (eviction != null && Times.hasCome(eviction.at(), script.now())) {
        evict(script, claim, eviction);
      } else if (!Objects.equals(eviction, claim.course().eviction())) {
        script.record(
            claim,
            new EvictionSet(
                claim.namespace(), claim.name(), claim.uid(), claim.node(), grant, eviction));
      }
    }
    return script.decision(new Outcome.Recorded());
  }

  static void evict(Script script, Claim claim, Course.Eviction eviction) {
    Endings.end(
        script,
        claim,
        EndCause.EVICTED,
        "The device of share "
            + eviction.shareId()
            + " has the taint "
            + eviction.taint()
            + (eviction.rule() == null ? "." : ", from rule " + eviction.rule() + "."));
  }

  /** The first eviction that these marks bring, each taken for NoExecute; null if none does. */
  static Course.@Nullable Eviction firstOf(
      Claim claim, Function<DeviceId, List<Marks.Mark>> marksOn) {
    Course.Eviction first = null;
    for (Share share : claim.shares()) {
      for (Marks.Mark mark : marksOn.apply(share.deviceId())) {
        Instant at = timeOf(claim, share, mark);
        if (at != null && (first == null || at.isBefore(first.at()))) {
          first = new Course.Eviction(share.id(), mark.taint().label(), mark.rule(), at);
        }
      }
    }
    return first;
  }

  /**
   * Only a toleration that names NoExecute counts, as in Kubernetes. But a taint that the share was
   * granted under is still met by whatever tolerated it then, or the grant would be void at once.
   */
  private static @Nullable Instant timeOf(Claim claim, Share share, Marks.Mark mark) {
    Instant added = mark.since();
    boolean cameLater =
        !mark.taint().evicts()
            || (mark.version() > claim.grant()
                && !added.isBefore(claim.allocatedAt().truncatedTo(ChronoUnit.SECONDS)));
    Taint taint = new Taint(mark.taint().key(), mark.taint().value(), Taint.NO_EXECUTE, null);
    DeviceRequest request = claim.spec().request(share.request());
    Long least = null;
    for (Toleration toleration : request == null ? List.<Toleration>of() : request.tolerations()) {
      if (toleration.tolerates(taint) && (toleration.effect() != null || !cameLater)) {
        Long seconds = toleration.tolerationSeconds();
        if (seconds == null) {
          return null;
        }
        least = least == null ? seconds : Math.min(least, seconds);
      }
    }
    return least == null ? added : added.plusSeconds(Math.max(0, Math.min(least, MAX_SECONDS)));
  }
}
