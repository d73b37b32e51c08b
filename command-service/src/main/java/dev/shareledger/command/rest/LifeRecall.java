package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AllocationEvent;
import dev.shareledger.domain.event.ClaimRenewed;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ReclaimingSet;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Step;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words the answer to one command on a node, a share or an allocated claim again. Its first event
 * tells which command that was; the later ones are what followed from it.
 */
final class LifeRecall {
  private static final NodeAnswers NODES = new NodeAnswers(false);
  private static final ClaimAnswers CLAIMS = new ClaimAnswers(false, Scope.NONE);

  private final Event first;
  private final boolean resizes;
  // By grant, since the state forgets an allocation with its last share.
  private final Map<Long, Claim> latest = new HashMap<>();
  private final List<String> freed = new ArrayList<>();
  private @Nullable Claim subject;
  private @Nullable EndCause cause;
  private String detail = "";

  private LifeRecall(Event first, ClusterState before) {
    this.first = first;
    resizes = first instanceof ShareChanged changed && isResize(changed, before);
  }

  /** Takes a command's first event. Null if the command is of another kind. */
  static @Nullable LifeRecall begunBy(Event first, ClusterState before) {
    boolean ours =
        first instanceof AllocationEvent.OfGrant
            || first instanceof NodeChanged
            || first instanceof OrphanReported
            || first instanceof ReclaimingSet
            || (first instanceof ShareReleased released && released.cause() != null)
            || (first instanceof ShareAllocated grant && grant.migration() != null);
    return ours ? new LifeRecall(first, before) : null;
  }

  /** A driver's confirmation is the same step as a resize at once, but follows one that waited. */
  private static boolean isResize(ShareChanged event, ClusterState before) {
    Claim claim = before.claims().findGrant(event.grant());
    Life life = claim == null ? null : claim.course().lives().get(event.shares().get(0).id());
    return event.step() == Step.RESIZING
        || (event.step() == Step.RESIZED && (life == null || life.resize() == null));
  }

  /** Takes each of the command's events. One that does not follow is left for its applying. */
  void note(RecordedEvent recorded, ClusterState before) {
    if (!(recorded.event() instanceof AllocationEvent event)) {
      return;
    }
    Claim claim = null;
    if (event instanceof AllocationEvent.OfGrant named) {
      claim = before.claims().findGrant(named.grant());
    } else if (event instanceof ShareReleased released && !released.shares().isEmpty()) {
      claim = before.claims().findShare(released.shares().get(0).id());
      released.shares().forEach(share -> freed.add(share.id()));
    }
    if (claim != null) {
      // A migration's target ends before the allocation that the command was about.
      subject = event.after(claim, recorded.envelope().stamp());
      latest.put(claim.grant(), subject);
    }
    if (event instanceof AllocationEnded ended) {
      cause = ended.cause();
      detail = requireNonNullElse(ended.detail(), "");
    }
  }

  /** Null for the ledger's own commands, whose answers nobody reads. */
  @Nullable Answer answer(long position, ClusterState after) {
    if (first instanceof NodeChanged changed) {
      String node = changed.node();
      return NODES.of(
          new Outcome.NodeStands(
              node, after.watches().find(node), after.claims().sharesOn(node), freed, true),
          position);
    } else if (first instanceof ReclaimingSet) {
      return NODES.of(new Outcome.ReclaimingStands(after.watches().brake(), true), position);
    } else if (first instanceof OrphanReported orphan) {
      return NODES.of(new Outcome.ShareStands(orphan.shareId(), null, true), position);
    } else if (first instanceof ShareAllocated grant) {
      return standing(
          grant.claim().namespace(), grant.claim().name(), cause == null, position, after);
    }
    return ofAllocation((AllocationEvent) first, position, after);
  }

  private @Nullable Answer ofAllocation(AllocationEvent event, long position, ClusterState after) {
    if (resizes) {
      boolean waits = subject != null && subject.shares().stream().anyMatch(this::isResizing);
      return standing(event.namespace(), event.claim(), waits, position, after);
    } else if (event instanceof ShareChanged changed) {
      return share(latest.get(changed.grant()), changed.shares().get(0).id(), position);
    } else if (cause == EndCause.DELETED) {
      return CLAIMS.ofRelease(
          new Outcome.Released(event.namespace(), event.claim(), subject), position);
    } else if (event instanceof ClaimRenewed || isAbort(event)) {
      return standing(event.namespace(), event.claim(), false, position, after);
    }
    // A forced release frees more than its own share where nobody watches, and names that one.
    return Stream.concat(freed.stream().filter(detail::contains), freed.stream())
        .findFirst()
        .map(id -> share(holderOf(id), id, position))
        .orElse(null);
  }

  private boolean isResizing(Share share) {
    return requireNonNull(subject).lifeOf(share).resizing() != null;
  }

  private boolean isAbort(AllocationEvent event) {
    return event instanceof AllocationEnded && cause == EndCause.MIGRATION_ABORTED;
  }

  private @Nullable Claim holderOf(String id) {
    return latest.values().stream()
        .filter(claim -> claim.shares().stream().anyMatch(share -> share.id().equals(id)))
        .findAny()
        .orElse(null);
  }

  private static Answer share(@Nullable Claim claim, String id, long position) {
    Life life = claim == null ? null : claim.lifeOf(claim.share(id));
    return NODES.of(new Outcome.ShareStands(id, life, true), position);
  }

  private static @Nullable Answer standing(
      String namespace, String name, boolean underWay, long position, ClusterState after) {
    Claim claim = after.claims().find(namespace, name);
    return claim == null
        ? null
        : CLAIMS.ofAllocation(
            new Outcome.ClaimStands(claim, after.claims().targetOf(claim), underWay), position);
  }
}
