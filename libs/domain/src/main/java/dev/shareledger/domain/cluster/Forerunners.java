package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pods of one namespace that have preempted, and come before one that is about to. What they
 * are to have is not yet charged, and nobody is evicted for it twice.
 */
final class Forerunners {
  private final Script script;
  private final Pod pod;

  Forerunners(Script script, Pod pod) {
    this.script = script;
    this.pod = pod;
  }

  private Stream<Pod> all() {
    return script
        .pods()
        .nominees()
        .filter(
            other ->
                other.namespace().equals(pod.namespace())
                    && requireNonNull(other.nominated()).outside() == null
                    && other.spec().rank() >= pod.spec().rank());
  }

  /** Why the pod must first see one of them placed; null if it need not. */
  @Nullable Refusal refusal(PodWay way) {
    return way.needs().isEmpty() && way.fit().volumes().mounts().isEmpty()
        ? null
        : all()
            .filter(other -> contends(way, other))
            .findFirst()
            .map(
                other ->
                    Refusal.of(
                        Reason.IN_USE,
                        "Pod " + other.name() + " has preempted for a claim that it needs."))
            .orElse(null);
  }

  /** For a claim that is yet to be allocated, or for a volume that serves one pod. */
  private boolean contends(PodWay way, Pod other) {
    return way.needs().stream()
            .filter(need -> need.allocated() == null)
            .anyMatch(
                need ->
                    (need.group() != null
                            && need.group().equals(other.spec().groupName())
                            && other.spec().claims().stream()
                                .anyMatch(entry -> entry.name().equals(need.entry())))
                        || other.spec().claims().stream()
                            .anyMatch(entry -> need.name().equals(entry.claimName())))
        || other.spec().volumes().stream()
            .anyMatch(volume -> way.fit().volumes().isExclusive(volume.claimOf(other.name())));
  }

  /** The quotas as they will stand once these have been placed. */
  QuotaCheck quotas() {
    Bill bill = new Bill();
    if (!script.state().inventory().allIn(Kind.RESOURCE_QUOTA, pod.namespace()).isEmpty()) {
      all()
          .filter(other -> Nominees.earmarkOf(other) != null)
          .forEach(other -> bill.add(billOf(other)));
    }
    return script.pods().quotas().with(pod.namespace(), bill);
  }

  /** What placing a nominee will add. */
  private Bill billOf(Pod nominee) {
    Nomination nomination = requireNonNull(nominee.nominated());
    Inventory inventory = script.state().inventory();
    Node node = inventory.find(Kind.NODE, nomination.node(), Node.class);
    Bill bill = new Bill();
    if (node == null) {
      return bill;
    }
    PodWay way =
        PodWay.suiting(
            PodWay.allOf(
                script,
                nominee,
                new ClaimPlan(script, nominee),
                new VolumePlan(inventory, nominee)),
            node);
    way.drafts().stream()
        .filter(draft -> draft.uid() == null)
        .forEach(draft -> bill.add(Bill.of(draft.spec())));
    // What is kept names no class, so it counts under each that it may be of.
    way.specs().stream()
        .flatMap(spec -> spec.choices().stream())
        .flatMap(List::stream)
        .map(DeviceRequest::deviceClassName)
        .distinct()
        .forEach(
            deviceClass ->
                requireNonNull(nomination.room())
                    .devices()
                    .forEach(part -> bill.addCapacity(deviceClass, part.driver(), part.amounts())));
    // The claim for its extended resources takes their place in its own cost.
    Berth berth =
        new Berth(
            node.name(),
            script.now(),
            0,
            false,
            List.of(),
            Map.of(),
            way.fit().extended().mappings(),
            List.of(),
            0);
    bill.add(QuotaCheck.billOf(nominee.edit(next -> next.berth = berth)));
    bill.subtract(QuotaCheck.billOf(nominee));
    return bill;
  }
}
