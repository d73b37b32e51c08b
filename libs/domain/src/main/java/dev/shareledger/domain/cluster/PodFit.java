package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.NodeFilter;
import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import dev.shareledger.domain.workload.Totals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a node will do for a pod, leaving aside the devices that it has yet to be given. */
final class PodFit implements NodeFilter {
  static final String INSUFFICIENT = "insufficient ";

  static final String VOLUME_LIMIT = "at the volume limit of ";

  private static final Taint CORDON =
      new Taint("node.kubernetes.io/unschedulable", null, Taint.NO_SCHEDULE, null);

  private final Script script;
  private final ClusterState state;
  private final PodScript pods;
  private final Pod pod;
  private final ExtendedClaim extended;
  private final List<Claim> allocated;
  private final Map<String, Quantity> ofAllocated;
  private final Map<String, Quantity> requests;
  private final VolumePlan volumes;
  private boolean metVolumeLimit;

  PodFit(
      Script script,
      Pod pod,
      List<ClaimPlan.Need> needs,
      ExtendedClaim extended,
      VolumePlan volumes) {
    this.script = script;
    this.volumes = volumes;
    this.state = script.state();
    this.pods = script.pods();
    this.pod = pod;
    this.extended = extended;
    this.allocated =
        needs.stream().map(ClaimPlan.Need::allocated).filter(Objects::nonNull).distinct().toList();
    this.ofAllocated =
        ClaimPlan.resourcesOf(
            state, allocated.stream().flatMap(claim -> claim.shares().stream()).toList());
    this.requests = requestsWith(ofAllocated);
  }

  ExtendedClaim extended() {
    return extended;
  }

  VolumePlan volumes() {
    return volumes;
  }

  /** Whether some node that it has looked at had everything but the slots for its volumes. */
  boolean hasMetVolumeLimit() {
    return metVolumeLimit;
  }

  /** Whether it is to share this allocation. */
  boolean uses(Claim claim) {
    return allocated.stream().anyMatch(own -> own.grant() == claim.grant());
  }

  /** With what these devices add. */
  Map<String, Quantity> requestsAt(List<Placement.Grant> grants) {
    return requestsWith(throughDevices(grants));
  }

  private Map<String, Quantity> throughDevices(List<Placement.Grant> grants) {
    return grants.isEmpty()
        ? ofAllocated
        : Sums.plus(
            ofAllocated,
            ClaimPlan.resourcesOf(
                state, grants.stream().flatMap(grant -> grant.shares().stream()).toList()));
  }

  /** In name order. */
  Map<String, Quantity> requests() {
    return requests;
  }

  private Map<String, Quantity> requestsWith(Map<String, Quantity> throughDevices) {
    Map<String, Quantity> total =
        new TreeMap<>(Totals.requests(pod.spec(), pod.desired(), throughDevices));
    total.keySet().removeAll(extended.served());
    return total;
  }

  /** The only node that it can go to, if its spec or one of its claims says so. */
  @Nullable String pinned() {
    return Stream.concat(
            Stream.ofNullable(pod.spec().nodeName()),
            allocated.stream()
                .filter(claim -> !claim.shares().isEmpty() && claim.reach() == null)
                .map(Claim::node))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  boolean fits(Node node) {
    return extended.suits(node) && obstacle(node) == null;
  }

  /** The first rule that a node falls at, as a refusal counts it; null if there is none. */
  @Nullable String obstacle(Node node) {
    String rule = placeObstacle(node);
    if (rule != null) {
      return rule;
    }
    String scarce = scarceOf(node, requests, Map.of());
    if (scarce != null) {
      Map<String, Quantity> kept = pods.keptFrom(pod, node.name());
      return !kept.isEmpty() && scarceOf(node, requests, kept) == null
          ? "kept for a nominated pod"
          : INSUFFICIENT + scarce;
    }
    String driver = VolumeSlots.scarceOf(script, pod, node.name(), volumes.slots(), Set.of());
    metVolumeLimit |= driver != null;
    return driver == null ? null : VOLUME_LIMIT + driver;
  }

  /** The same, were no other pod there. */
  @Nullable String obstacleWhenEmpty(Node node) {
    for (Map.Entry<String, Quantity> each : requests.entrySet()) {
      if (each.getValue().exceeds(NodeRooms.allocatable(node, each.getKey()))) {
        return INSUFFICIENT + each.getKey();
      }
    }
    for (Map.Entry<String, Set<String>> each : volumes.slots().entrySet()) {
      VolumeLimit limit = state.volumes().find(node.name(), each.getKey());
      if (limit != null && limit.count() != null && limit.count() < each.getValue().size()) {
        return VOLUME_LIMIT + each.getKey();
      }
    }
    return placeObstacle(node);
  }

  /** Whether the node's own resources would do, with so much more of them free. */
  boolean hasResourcesWithout(Node node, Map<String, Quantity> freed) {
    return scarceOf(node, requests, freed) == null;
  }

  /** The same for its volume slots too, once the pods that free that much have gone. */
  boolean hasRoomWithout(Node node, Map<String, Quantity> freed, Set<Pod> absent) {
    return hasResourcesWithout(node, freed)
        && VolumeSlots.scarceOf(script, pod, node.name(), volumes.slots(), absent) == null;
  }

  /** Leaves room aside. */
  private @Nullable String placeObstacle(Node node) {
    Affinity affinity = pod.spec().affinity();
    String closure = state.watches().closureOf(node.name());
    if (closure != null) {
      return closure;
    } else if (node.unschedulable() && !affinity.tolerates(CORDON)) {
      return "cordoned";
    } else if (!affinity.selects(node.name(), node.labels())
        || !node.name().equals(requireNonNullElse(pod.spec().nodeName(), node.name()))) {
      return "not selected";
    }
    for (Node.Taint each : node.taints()) {
      Taint taint = new Taint(each.key(), each.value(), each.effect(), null);
      if (taint.repels() && !affinity.tolerates(taint)) {
        return "tainted";
      }
    }
    if (!volumes.reaches(node)) {
      return "out of a volume's reach";
    }
    return allocated.stream().allMatch(claim -> reaches(claim, node))
        ? null
        : "out of a claim's reach";
  }

  private static boolean reaches(Claim claim, Node node) {
    Reach reach = claim.reach();
    return claim.shares().isEmpty()
        || (reach == null
            ? node.name().equals(claim.node())
            : reach.includes(node.name(), node.labels()));
  }

  private @Nullable String scarceOf(
      Node node, Map<String, Quantity> wanted, Map<String, Quantity> freed) {
    NodeUse use = pods.useOf(node.name());
    Map<String, Quantity> kept = pods.keptFrom(pod, node.name());
    for (Map.Entry<String, Quantity> each : wanted.entrySet()) {
      String resource = each.getKey();
      Quantity taken = use.charged(resource).plus(each.getValue());
      taken =
          kept.isEmpty() && freed.isEmpty()
              ? taken
              : taken.plus(Sums.of(kept, resource)).minus(Sums.of(freed, resource));
      if (taken.exceeds(NodeRooms.allocatable(node, resource))) {
        return resource;
      }
    }
    return null;
  }

  private Node node(String name) {
    return requireNonNull(state.inventory().find(Kind.NODE, name, Node.class));
  }

  @Override
  public @Nullable String leapFrom(String name) {
    // The index is kept in the cluster's order alone, and a nominee may have more room than it
    // says.
    return ClusterSettings.nodeChoice(state.settings()) == NodeChoice.FIRST
            && pod.nominated() == null
        ? state.rooms().nameFrom(name, requests)
        : name;
  }

  @Override
  public boolean admits(String node) {
    return fits(node(node));
  }

  @Override
  public boolean accepts(String node, List<Placement.Grant> grants) {
    return (grants.isEmpty() && ofAllocated.isEmpty())
        || acceptsWithout(node(node), grants, Map.of());
  }

  /** Whether what these devices add would fit, with so much more free. */
  boolean acceptsWithout(Node node, List<Placement.Grant> grants, Map<String, Quantity> freed) {
    Map<String, Quantity> throughDevices = throughDevices(grants);
    if (throughDevices.isEmpty()) {
      return true;
    }
    Resources own = requireNonNullElse(pod.desired().pod(), Resources.NONE);
    Map<String, Quantity> sum =
        Sums.plus(
            Totals.ofContainers(pod.spec(), pod.desired(), Resources::requests), throughDevices);
    return own.requests().entrySet().stream()
            .noneMatch(each -> Sums.of(sum, each.getKey()).exceeds(each.getValue()))
        && scarceOf(node, requestsWith(throughDevices), freed) == null;
  }
}
