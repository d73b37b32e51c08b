package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Observation;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimReserved;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.StableIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows Kubernetes' claims. No rule is applied to an allocation: a conflict shows as a finding.
 */
final class ClaimMirror {
  private static final String UNKNOWN_CLASS = "unknown";

  private final Intake intake;
  private final ClusterState state;

  ClaimMirror(Intake intake) {
    this.intake = intake;
    this.state = intake.state();
  }

  void observe(Observation.OfClaim seen) {
    ClaimDraft draft = seen.claim();
    ClaimManifest.Allocation allocation = seen.allocation();
    KubeTimes times = new KubeTimes(seen.createdAt(), null);
    Claim held = state.claims().find(draft.namespace(), draft.name());
    PendingClaim pending = state.pending().find(draft.namespace(), draft.name());
    String uid = held != null ? held.uid() : pending == null ? null : pending.uid();
    boolean known = requireNonNull(draft.uid()).equals(uid);
    if (!known) {
      remove(draft.namespace(), draft.name(), KubeTimes.NONE);
      Refusal full = Gate.full(state, draft.namespace());
      if (full != null) {
        throw new Intake.PastLimit(full.message());
      }
    } else if (held != null && (allocation == null || !holds(held, allocation))) {
      intake.record(AllocationEnded.of(held, EndCause.UNRESERVED, null, null), times);
      if (!held.shares().isEmpty()) {
        release(held, EndCause.UNRESERVED, times);
      }
    }
    if (allocation != null) {
      if (state.claims().find(draft.namespace(), draft.name()) == null) {
        grant(draft, allocation, new KubeTimes(seen.createdAt(), seen.allocatedAt()));
      }
      reserve(seen);
    } else if (pending == null || !pending.claim().equals(draft)) {
      intake.record(
          new ClaimApplied(draft),
          known ? times : new KubeTimes(seen.createdAt(), seen.createdAt()));
    }
  }

  void remove(String namespace, String name, KubeTimes times) {
    Claim held = state.claims().find(namespace, name);
    PendingClaim pending = state.pending().find(namespace, name);
    if (held != null) {
      release(held, null, times);
    } else if (pending != null) {
      intake.record(ClaimWithdrawn.of(pending, ClaimWithdrawn.Cause.DELETED), times);
    }
  }

  private void release(Claim claim, @Nullable EndCause cause, KubeTimes times) {
    intake.record(ShareReleased.of(claim, claim.charged(), cause, Charging.Basis.OBSERVED), times);
  }

  private static boolean holds(Claim claim, ClaimManifest.Allocation allocation) {
    List<ClaimManifest.Result> results = new ArrayList<>();
    for (int i = 0; i < Math.min(allocation.results().size(), claim.shares().size()); i++) {
      ClaimManifest.Result result = allocation.results().get(i);
      String id = claim.shares().get(i).id();
      results.add(
          charged(result, id.equals(madeUpId(claim.uid(), i, result)) ? id : result.shareId()));
    }
    return results.size() == allocation.results().size()
        && Adoption.describes(
            new ClaimManifest.Allocation(results, allocation.config(), allocation.reach()), claim);
  }

  /** A negative amount makes no room. */
  private static ClaimManifest.Result charged(ClaimManifest.Result result, @Nullable String id) {
    Map<String, Quantity> amounts = new HashMap<>(result.consumedCapacity());
    amounts.replaceAll((name, amount) -> amount.max(Quantity.ZERO));
    return new ClaimManifest.Result(
        result.request(),
        result.device(),
        result.shareId() == null ? null : id,
        amounts,
        result.adminAccess(),
        result.bindingConditions());
  }

  /** Every mirror of one Kubernetes makes up the same. */
  private static String madeUpId(String uid, int index, ClaimManifest.Result result) {
    DeviceId device = result.device();
    return StableIds.of(
        String.join(
            ":", uid, Integer.toString(index), device.driver(), device.pool(), device.device()));
  }

  private void grant(ClaimDraft draft, ClaimManifest.Allocation allocation, KubeTimes times) {
    List<Share> shares = new ArrayList<>();
    for (ClaimManifest.Result result : allocation.results()) {
      // A copied status can bring the ShareID of another live share, and both must be charged.
      String given = result.shareId();
      String id =
          given != null && !state.claims().hasShare(given)
              ? given
              : madeUpId(requireNonNull(draft.uid()), shares.size(), result);
      DeviceRequest request = requestOf(draft.spec(), result);
      shares.add(
          Adoption.shareOf(
              id,
              charged(result, id),
              request,
              state.index().find(result.device()),
              state.inventory().find(Kind.DEVICE_CLASS, request.deviceClassName())));
    }
    String node = allocation.reach().nodeName();
    intake.record(
        new ShareAllocated(
            draft,
            node,
            shares,
            Charge.of(shares),
            Charging.Basis.OBSERVED,
            node != null || shares.isEmpty() ? null : allocation.reach(),
            allocation.config(),
            0,
            null),
        times);
  }

  /** With any negative amount that it was given, so that this is on record. */
  private static DeviceRequest requestOf(ClaimSpec spec, ClaimManifest.Result result) {
    DeviceRequest request =
        requireNonNullElseGet(
            spec.request(result.request()),
            () ->
                new DeviceRequest(
                    result.request(),
                    UNKNOWN_CLASS,
                    List.of(),
                    1,
                    Map.of(),
                    false,
                    false,
                    List.of()));
    Map<String, Quantity> amounts = new HashMap<>(request.capacity());
    result
        .consumedCapacity()
        .forEach(
            (name, amount) -> {
              if (amount.signum() < 0) {
                amounts.put(name, amount);
              }
            });
    return request.wanting(amounts);
  }

  private void reserve(Observation.OfClaim seen) {
    ClaimUsers users = seen.users();
    ClaimUsers before = intake.mirror().usersOf(users.namespace(), users.claim());
    if (!users.equals(before)) {
      Claim claim = requireNonNull(state.claims().find(users.namespace(), users.claim()));
      intake.record(
          new ClaimReserved(users, claim.uid(), claim.node(), claim.grant()),
          new KubeTimes(seen.createdAt(), before.deletedAt() == null ? users.deletedAt() : null));
      users.pods().forEach(pod -> PodMirror.link(intake, Pod.key(users.namespace(), pod.name())));
    }
  }
}
