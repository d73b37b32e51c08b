package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way to give a pod all that it needs: what a node must have, and the claims to allocate there.
 */
record PodWay(PodFit fit, List<ClaimPlan.Need> needs, List<ClaimDraft> drafts) {
  /** A node, and what each of the drafts is granted there. */
  record Spot(String node, List<Placement.Grant> grants) {
    Stream<Share> shares() {
      return grants.stream().flatMap(grant -> grant.shares().stream());
    }
  }

  /** Each node suits exactly one of them. */
  static List<PodWay> allOf(Script script, Pod pod, ClaimPlan plan, VolumePlan volumes) {
    List<PodWay> ways = new ArrayList<>(1);
    for (ExtendedClaim extended :
        ExtendedClaim.waysFor(script.state(), pod, pod.totalAt(pod.desired()).keySet())) {
      List<ClaimPlan.Need> needs =
          Stream.concat(plan.needs().stream(), Stream.ofNullable(extended.needOf(pod))).toList();
      // Two entries may name one claim.
      List<ClaimDraft> drafts =
          needs.isEmpty()
              ? List.of()
              : needs.stream()
                  .map(ClaimPlan.Need::draft)
                  .filter(Objects::nonNull)
                  .distinct()
                  .toList();
      ways.add(new PodWay(new PodFit(script, pod, plan.needs(), extended, volumes), needs, drafts));
    }
    return ways;
  }

  static PodWay suiting(List<PodWay> ways, Node node) {
    for (int i = 0; i < ways.size() - 1; i++) {
      if (ways.get(i).fit().extended().suits(node)) {
        return ways.get(i);
      }
    }
    return ways.get(ways.size() - 1);
  }

  boolean needsDevices() {
    return !drafts.isEmpty()
        && drafts.stream().anyMatch(draft -> !draft.spec().requests().isEmpty());
  }

  List<ClaimSpec> specs() {
    return drafts.stream().map(ClaimDraft::spec).toList();
  }

  /** For a way that needs no devices. */
  Spot on(String node) {
    return new Spot(
        node,
        Collections.nCopies(drafts.size(), new Placement.Grant(node, List.of(), null, List.of())));
  }

  static @Nullable Spot spotOf(Placement placement) {
    return placement instanceof Placement.Granted granted
        ? new Spot(requireNonNull(granted.grants().get(0).node()), granted.grants())
        : null;
  }

  /** What must be kept so that the pod can have a spot. */
  Nomination.Room roomAt(Spot spot, Inventory inventory) {
    // On an isolated device, another tenant's share of the rest would shut the pod out.
    List<Earmark.Part> devices =
        spot.shares()
            .filter(share -> !share.adminAccess())
            .map(
                share ->
                    new Earmark.Part(
                        share.driver(),
                        share.pool(),
                        share.device(),
                        share.shared() && !inventory.policyOf(share.deviceClass()).isolated(),
                        share.granted()))
            .toList();
    return new Nomination.Room(fit.requestsAt(spot.grants()), devices, fit.volumes().mounts());
  }
}
