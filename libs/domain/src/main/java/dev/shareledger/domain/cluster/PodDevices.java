package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.Allocator;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches for pods' devices, under one budget. Room that is kept for a waiting claim is closed to
 * every pod, and what is kept for a nominee is closed to the pods that it outranks.
 */
final class PodDevices implements AutoCloseable {
  private final Script script;
  private final ClusterState state;
  private final Context context;
  private @Nullable Allocator allocator;

  PodDevices(Script script, Context context) {
    this.script = script;
    this.state = script.state();
    this.context = context;
  }

  private Allocator allocator(Pod pod) {
    if (allocator == null) {
      allocator =
          Granting.allocator(
              state, context.selectors(), context.newId(), Integer.MIN_VALUE, Granting.UNQUEUED);
    }
    allocator.actFor(Granting.tenant(state, pod.namespace()));
    allocator.topUp();
    return allocator;
  }

  /** The index has the nominees as they were before this decision. */
  private <T extends @Nullable Object> T search(
      Pod pod, Predicate<Pod> heeded, List<Claim> gone, Function<Allocator, T> search) {
    List<Earmark> lifted = new ArrayList<>(0);
    List<Earmark> laid = new ArrayList<>(0);
    for (Pod nominee : state.pods().nominees().keepingDevices()) {
      if (script.pods().isRenominated(nominee) || !heeded.test(nominee)) {
        lifted.add(requireNonNull(Nominees.earmarkOf(nominee)));
      }
    }
    script
        .pods()
        .renominated()
        .filter(heeded)
        .map(Nominees::earmarkOf)
        .filter(Objects::nonNull)
        .forEach(laid::add);
    Allocator acting = allocator(pod);
    return acting.supposing(lifted, laid, gone, () -> search.apply(acting));
  }

  private static Predicate<Pod> aheadOf(Pod pod) {
    return nominee -> Nominees.outranks(nominee, pod);
  }

  /** Among some nodes, or for null among all. */
  Placement find(Pod pod, PodWay way, @Nullable Set<String> nodes) {
    return search(
        pod, aheadOf(pod), List.of(), each -> each.tryWhere(way.specs(), nodes, way.fit()));
  }

  /** On one node, without taking anything that is kept for another pod. */
  PodWay.@Nullable Spot findSparing(Pod pod, PodWay way, String node) {
    return PodWay.spotOf(
        search(
            pod,
            nominee -> !nominee.key().equals(pod.key()),
            List.of(),
            each -> each.tryWhere(way.specs(), Set.of(node), way.fit())));
  }

  /** On one node, were these claims gone. The node's own resources are left aside. */
  PodWay.@Nullable Spot findWithout(Pod pod, PodWay way, String node, List<Claim> gone) {
    if (!way.needsDevices()) {
      return way.on(node);
    }
    // Lifting what is kept on other nodes would be work for nothing.
    Predicate<Pod> elsewhere =
        nominee ->
            !nominee.key().equals(pod.key())
                && nominee.nomination() != null
                && !nominee.nomination().node().equals(node);
    return PodWay.spotOf(
        search(
            pod, elsewhere.or(aheadOf(pod)), gone, each -> each.tryOn(way.specs(), Set.of(node))));
  }

  /**
   * Whether a node has the devices at all, were these claims gone and nothing kept for any nominee.
   */
  boolean isPossible(Pod pod, PodWay way, String node, List<Claim> gone) {
    return !way.needsDevices()
        || search(pod, nominee -> false, gone, each -> each.tryOn(way.specs(), Set.of(node)))
            instanceof Placement.Granted;
  }

  /** By name, the next node that may have the devices once it is empty. */
  @Nullable String possibleFrom(Pod pod, PodWay way, String node) {
    return search(pod, aheadOf(pod), List.of(), each -> each.possibleFrom(way.specs(), node));
  }

  /** Why the claims do not fit on a node, or for null on any; null if they do. */
  Outcome.@Nullable Refused denial(Pod pod, PodWay way, @Nullable String node) {
    if (way.drafts().isEmpty()
        || !(search(pod, aheadOf(pod), List.of(), each -> each.place(way.specs(), node))
            instanceof Placement.Denied denied)) {
      return null;
    }
    String claim = way.drafts().get(denied.claim()).name();
    return new Outcome.Refused(
        denied.refusal().blaming(claim, "Claim " + claim + " does not fit. "), denied.holders());
  }

  void assume(Pod pod, List<Share> shares) {
    allocator(pod).assume(shares);
  }

  @Override
  public void close() {
    if (allocator != null) {
      allocator.close();
    }
  }
}
