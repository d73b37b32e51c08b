package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.cluster.Caveats;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ClusterConfigured;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.event.NominationRefused;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ResizeRefused;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.NodeMiss;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Replies;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Words a command's answer again from its events, for a retry whose stored answer was lost with the
 * database. Events tell only what changed, so an answer about several objects or claims lists only
 * those. They do not tell what else the caller could read, so a refusal names only its own
 * namespace's holders.
 */
public final class Recall {
  private static final ClaimAnswers CLAIMS = new ClaimAnswers(false, Scope.NONE);

  private final List<Answers.Item> applied = new ArrayList<>();
  private final List<Outcome.Allocated> granted = new ArrayList<>();
  private @Nullable Outcome removal;

  /** The node of each applied slice that has one, by the slice's place in {@link #applied}. */
  private final Map<Integer, String> nodes = new HashMap<>();

  /** For a command on a node, a share or an allocated claim. */
  private @Nullable LifeRecall life;

  /** For a command on a pod or a rollout. */
  private @Nullable PodRecall pod;

  private ReleaseRecall releases = new ReleaseRecall();
  private int volumeEvents;

  /** The event that says what became of the command. */
  private @Nullable Event telling;

  /** Takes each event from some command on, with the state before it. */
  public void note(RecordedEvent recorded, ClusterState before) {
    Event event = recorded.event();
    if (before.mirrors() && !(event instanceof ClusterConfigured)) {
      // A feed needs nothing of a repeated batch's answer.
      return;
    }
    releases.note(recorded, before);
    life = telling == null ? LifeRecall.begunBy(event, before) : life;
    telling = event instanceof ClaimEarmarked && telling != null ? telling : event;
    if (event instanceof ObjectDeleted<?> gone && gone.object() instanceof PodGroup) {
      // The group's claims have ended before it.
      life = null;
    }
    if (event instanceof VolumeEvent) {
      volumeEvents++;
    } else if (life != null) {
      life.note(recorded, before);
    } else if (pod == null) {
      noteOther(recorded, before);
    }
  }

  private void noteOther(RecordedEvent recorded, ClusterState before) {
    Event event = recorded.event();
    long position = recorded.position();
    Outcome.Result ofPod =
        event instanceof PodChanged changed ? PodRecall.ofApplied(changed) : null;
    if (ofPod != null) {
      Pod put = ((PodChanged) event).pod();
      add("Pod", put.namespace(), put.name(), ofPod, position, null);
    } else if (event instanceof ObjectApplied<?> put) {
      InventoryObject object = put.object();
      Stored<?> old = before.inventory().find(object.kind(), object.key());
      String namespace = object instanceof InventoryObject.Namespaced its ? its.namespace() : null;
      if (object instanceof ResourceSlice slice && slice.nodeName() != null) {
        nodes.put(applied.size(), slice.nodeName());
      }
      add(
          object.kind().toString(),
          namespace,
          object.name(),
          result(old != null && old.uid().equals(put.uid())),
          position,
          object instanceof ResourceQuota quota ? Caveats.idleKeys(quota) : null);
    } else if (event instanceof ClaimApplied put) {
      add(
          put.claim(),
          result(before.pending().find(put.tenant(), put.claim().name()) != null),
          position,
          Caveats.PENDING);
    } else if (event instanceof ShareAllocated grant) {
      Claim claim = grant.toClaim(recorded.envelope().stamp());

      if (claim.adopted()) {
        add(grant.claim(), Outcome.Result.ADOPTED, position, Caveats.missingDevice(grant.shares()));
      } else {
        granted.add(new Outcome.Allocated(claim, true));
      }
    } else {
      pod = applied.isEmpty() && removal == null ? PodRecall.begunBy(recorded, before) : null;
      noteRemoval(event, before);
    }
  }

  /** An event that does not follow from the state is left for its applying to report. */
  private void noteRemoval(Event event, ClusterState before) {
    if (event instanceof ObjectDeleted<?> gone) {
      Stored<?> object = before.inventory().find(gone.object().kind(), gone.object().key());
      removal = object == null ? null : new Outcome.Deleted(object);
    } else if (event instanceof ShareReleased gone) {
      Claim claim = before.claims().find(gone.namespace(), gone.claim());

      removal = new Outcome.Released(gone.namespace(), gone.claim(), claim);
    } else if (event instanceof ClaimWithdrawn gone) {
      PendingClaim claim = before.pending().find(gone.namespace(), gone.claim());
      removal = claim == null ? null : new Outcome.Withdrawn(claim);
    }
  }

  private static Outcome.Result result(boolean wasThere) {
    return wasThere ? Outcome.Result.CONFIGURED : Outcome.Result.CREATED;
  }

  private void add(
      ClaimDraft claim, Outcome.Result result, long position, @Nullable String caveat) {
    add("ResourceClaim", claim.namespace(), claim.name(), result, position, caveat);
  }

  private void add(
      String kind,
      @Nullable String namespace,
      String name,
      Outcome.Result result,
      long position,
      @Nullable String caveat) {
    applied.add(
        new Answers.Item(
            kind, namespace, name, result.toString(), Long.toString(position), caveat));
  }

  /** Only at the end, since a node may come after its slices. */
  private void noteMissingNodes(ClusterState after) {
    nodes.forEach(
        (index, node) -> {
          if (after.inventory().find(Kind.NODE, node) == null) {
            applied.set(index, applied.get(index).with(Caveats.missingNode(node)));
          }
        });
  }

  /** Takes the command's last event, with the state after it. */
  public Answer answer(RecordedEvent last, ClusterState after) {
    long position = last.position();
    Outcome several = releases.outcome();
    if (several != null) {
      return CLAIMS.ofRelease(several, position);
    }
    Answer answer =
        life != null
            ? life.answer(position, after)
            : pod != null ? pod.answer(position, after) : ofOther(last, after);
    // The ledger's own commands have none, and nobody reads theirs.
    return answer != null ? answer : new Answer(200, position, null, Replies.json(Map.of()));
  }

  private @Nullable Answer ofOther(RecordedEvent last, ClusterState after) {
    long position = last.position();
    if (!applied.isEmpty()) {
      noteMissingNodes(after);
      return Answers.ofItems(
          applied,
          position,
          applied.size() == 1
              ? Long.valueOf(requireNonNull(applied.get(0).resourceVersion()))
              : null);
    } else if (!granted.isEmpty()) {
      return CLAIMS.ofAllocation(
          granted.size() == 1 ? granted.get(0) : new Outcome.AllocatedAll(granted), position);
    } else if (removal != null) {
      return removal instanceof Outcome.Deleted
          ? Answers.ofDeletion(removal, position)
          : CLAIMS.ofRelease(removal, position);
    } else if (telling instanceof ClaimQueued queued) {
      PendingClaim claim =
          requireNonNull(after.pending().find(queued.tenant(), queued.claim().name()));
      int ahead =
          after.pending().queue().aheadOf(queued.priority(), claim.requireTicket().position());
      return within(queued.tenant())
          .ofAllocation(
              new Outcome.Waiting(claim, true, ahead, withHolders(queued.refusal(), after)),
              position);
    } else if (telling instanceof VolumeEvent event) {
      return VolumeAnswers.recalled(event, volumeEvents, position, after);
    } else if (telling instanceof NominationRefused refused) {
      return Answers.failure(new Outcome.Refused(refused.refusal()), position);
    } else if (telling instanceof ClaimRefused refused) {
      return within(refused.tenant()).ofAllocation(withHolders(refused.refusal(), after), position);
    } else if (telling instanceof ResizeRefused refused) {
      return within(refused.tenant()).ofAllocation(withHolders(refused.refusal(), after), position);
    } else if (telling instanceof DeletionRefused refused) {
      return Answers.failure(new Outcome.Refused(refused.refusal()), position);
    } else if (telling instanceof ClusterCreated || telling instanceof ClusterConfigured) {
      return Answers.ofCluster(last.envelope().cluster(), last.envelope().origin())
          .of(
              new Outcome.ClusterReady(
                  requireNonNull(after.info()), telling instanceof ClusterCreated),
              position);
    } else if (telling instanceof GrantsFrozen frozen) {
      return FreezeRoutes.wording(false)
          .of(
              new Outcome.FreezeSet(
                  frozen.namespace(), after.freezes().find(frozen.namespace()), true),
              position);
    } else if (telling instanceof GrantsThawed thawed) {
      return FreezeRoutes.wording(false)
          .of(new Outcome.FreezeSet(thawed.namespace(), null, true), position);
    }
    return null;
  }

  private static ClaimAnswers within(String namespace) {
    return new ClaimAnswers(false, new Scope(Set.of(namespace)));
  }

  static Outcome.Refused withHolders(Refusal refusal, ClusterState state) {
    Map<Long, Claim> holders = new HashMap<>();
    refusal.requests().stream()
        .flatMap(request -> request.nearest().stream())
        .flatMap(miss -> miss.heldBy().stream())
        .forEach(position -> holders.computeIfAbsent(position, state.claims()::findGrant));
    NodeMiss nearest = refusal.nearestNode();
    List<Pod> awaiting =
        nearest == null
            ? List.of()
            : state.pods().pendingOn(nearest.node()).stream()
                .filter(
                    each -> nearest.awaitedBy().contains(requireNonNull(each.berth()).position()))
                .toList();
    return new Outcome.Refused(refusal, holders, awaiting);
  }

  /** Makes ready for the next command. */
  public void clear() {
    applied.clear();
    nodes.clear();
    granted.clear();
    removal = null;
    telling = null;
    life = null;
    pod = null;
    volumeEvents = 0;
    releases = new ReleaseRecall();
  }
}
