package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Footprint;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.Sums;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a spot into a pod's grants and its place, unless a limit or a quota stands against that.
 */
final class PodBinder {
  // So that its grant fits an event, however its text is escaped: nobody is there to be told
  // otherwise.
  private static final long CLAIM_KIB = 80;

  private final Script script;
  private final ClusterState state;
  private final PodScript pods;
  private final Pod pod;
  private final PodWay way;
  private final String node;
  private final List<ShareAllocated> grants = new ArrayList<>();
  private final Map<String, Claim> fresh = new HashMap<>();
  private final List<Berth.Use> uses;

  PodBinder(Script script, Pod pod, PodWay way, PodWay.Spot spot, Context context) {
    this.script = script;
    this.state = script.state();
    this.pods = script.pods();
    this.pod = pod;
    this.way = way;
    this.node = spot.node();
    for (ClaimDraft draft : way.drafts()) {
      ShareAllocated grant =
          Granting.event(
              Granting.identified(draft, null, context),
              spot.grants().get(grants.size()),
              pod.spec().rank(),
              null,
              true);
      grants.add(grant);
      fresh.put(draft.name(), grant.toClaim(script.next()));
    }
    this.uses = uses();
  }

  /** A claim that two entries name takes of the node once. */
  private List<Berth.Use> uses() {
    Set<String> counted = new HashSet<>();
    List<Berth.Use> all = new ArrayList<>();
    for (ClaimPlan.Need need : way.needs()) {
      Claim claim =
          need.allocated() != null ? need.allocated() : requireNonNull(fresh.get(need.name()));
      all.add(
          new Berth.Use(
              need.entry(),
              need.name(),
              claim.uid(),
              need.tenure(),
              need.group(),
              counted.add(need.name()) ? ClaimPlan.resourcesOf(state, claim.shares()) : Map.of()));
    }
    return all;
  }

  private Pod bound(Pod waiting, long filterMicros) {
    Map<String, Quantity> throughDevices =
        uses.stream().map(Berth.Use::resources).reduce(Map.of(), Sums::plus);
    Berth berth =
        new Berth(
            node,
            script.now(),
            script.next().position(),
            false,
            uses,
            throughDevices,
            way.fit().extended().mappings(),
            way.fit().volumes().mounts(),
            filterMicros);
    return waiting.edit(
        next -> {
          next.berth = berth;
          // A rollback needs no approval, so it must not lead to sizes that no node has granted.
          next.saved = null;
        });
  }

  /**
   * Why it may not be bound after all; null if it may, and its quotas then count it for the rest of
   * the script.
   */
  @Nullable Refusal admit(QuotaCheck quotas) {
    Bill bill = new Bill();
    for (ClaimDraft draft : way.drafts()) {
      Claim claim = requireNonNull(fresh.get(draft.name()));
      if (Footprint.of(claim) > CLAIM_KIB << 10) {
        return Refusal.of(
            Reason.LIMIT_EXCEEDED,
            "Claim "
                + claim.name()
                + " would come to more than "
                + CLAIM_KIB
                + " KiB with its selectors, config and devices. Allocate it by itself first.");
      }
      bill.add(QuotaCheck.billOf(claim.shares()));
      // One that was applied has been counted since then.
      bill.add(draft.uid() == null ? Bill.of(draft.spec()) : new Bill());
    }
    Refusal full = grants.isEmpty() ? null : Gate.full(state, pod.namespace());
    if (full != null || state.inventory().allIn(Kind.RESOURCE_QUOTA, pod.namespace()).isEmpty()) {
      return full;
    }
    // A pod and the claim for its extended resources count once, since the one's cost becomes the
    // other's.
    Pod waiting = pods.find(pod.key());
    bill.add(QuotaCheck.billOf(bound(pod, 0)));
    bill.subtract(waiting == null ? new Bill() : QuotaCheck.billOf(waiting));
    return quotas.admit(pod.namespace(), bill);
  }

  /** Records the grants and the placement of the pod as it waits now. */
  Pod bind(Pod waiting, PodDevices devices, long filterMicros) {
    grants.forEach(grant -> devices.assume(pod, pods.grant(grant).shares()));
    Pod placed = pods.record(PodChanged.Step.PLACED, bound(waiting, filterMicros));
    state.rooms().assume(node, pods.useOf(node));
    return placed;
  }
}
