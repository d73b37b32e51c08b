package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.NodeMiss;
import dev.shareledger.domain.refusal.Refusal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why a pod fits no node: how many fell at each rule, and which came nearest. */
final class PodExplainer {
  private static final int NAMED = 3;

  private final ClusterState state;
  private final PodScript pods;
  private final Pod pod;
  private final List<PodWay> ways;
  private final PodDevices devices;
  private final Map<String, Long> rejected = new TreeMap<>();
  private @Nullable NodeMiss nearest;
  private double narrowest = Double.POSITIVE_INFINITY;

  PodExplainer(Script script, Pod pod, List<PodWay> ways, PodDevices devices) {
    this.state = script.state();
    this.pods = script.pods();
    this.pod = pod;
    this.ways = ways;
    this.devices = devices;
  }

  Outcome.Refused explain() {
    Node roomy = null;
    long withRoom = 0;
    for (Stored<?> stored : state.inventory().all(Kind.NODE)) {
      Node node = (Node) stored.object();
      String obstacle = fitOf(node).obstacle(node);
      if (obstacle == null) {
        roomy = withRoom++ == 0 ? node : roomy;
      } else {
        rejected.merge(obstacle, 1L, Long::sum);
        if (obstacle.startsWith(PodFit.INSUFFICIENT)) {
          consider(node);
        }
      }
    }
    return roomy == null ? ofRoom() : ofDevices(roomy, withRoom);
  }

  private PodFit fitOf(Node node) {
    return PodWay.suiting(ways, node).fit();
  }

  /**
   * A node is as far off as the resource that it lacks the largest part of. That only ranks, so it
   * need not be exact.
   */
  private void consider(Node node) {
    NodeUse use = pods.useOf(node.name());
    NodeMiss worst = null;
    double widest = 0;
    for (Map.Entry<String, Quantity> each : fitOf(node).requests().entrySet()) {
      Quantity left = NodeRooms.allocatable(node, each.getKey()).minus(use.charged(each.getKey()));
      Quantity shortBy = each.getValue().minus(left);
      double part = shortBy.value().doubleValue() / each.getValue().value().doubleValue();
      if (part > widest) {
        widest = part;
        worst =
            new NodeMiss(
                node.name(),
                each.getKey(),
                each.getValue(),
                left.max(Quantity.ZERO),
                shortBy,
                use.awaited().get(each.getKey()),
                List.of());
      }
    }
    // A node that would do but for a deferred resize is the one worth naming.
    if (worst != null && worst.awaited() != null && !worst.shortBy().exceeds(worst.awaited())) {
      widest = 0;
    }
    if (widest < narrowest) {
      narrowest = widest;
      nearest = worst;
    }
  }

  private String causes() {
    return rejected.entrySet().stream()
        .map(
            each ->
                each.getValue()
                    + (each.getKey().startsWith(PodFit.INSUFFICIENT) ? " with " : " ")
                    + each.getKey())
        .collect(Collectors.joining(", "));
  }

  private Outcome.Refused ofRoom() {
    String message =
        rejected.isEmpty()
            ? "No node has been applied."
            : "No node fits pod " + pod.name() + ": " + causes() + ".";
    NodeMiss miss = nearest;
    if (miss == null) {
      return new Outcome.Refused(Refusal.ofNodes(message, rejected, null));
    }
    List<Pod> awaiting =
        state.pods().pendingOn(miss.node()).stream()
            .filter(each -> each.use().awaited().containsKey(miss.resource()))
            .limit(NAMED)
            .toList();
    message +=
        " The nearest is "
            + miss.node()
            + ", with "
            + miss.available()
            + " of "
            + miss.resource()
            + " left where "
            + miss.needed()
            + " is needed: "
            + miss.shortBy()
            + " short.";
    if (!awaiting.isEmpty()) {
      message +=
          " There, "
              + miss.awaited()
              + " is kept for the deferred resize of "
              + awaiting.stream().map(this::titleOf).collect(Collectors.joining(" and of "))
              + ".";
    }
    NodeMiss named =
        new NodeMiss(
            miss.node(),
            miss.resource(),
            miss.needed(),
            miss.available(),
            miss.shortBy(),
            miss.awaited(),
            awaiting.stream().map(each -> requireNonNull(each.berth()).position()).toList());
    return new Outcome.Refused(Refusal.ofNodes(message, rejected, named), Map.of(), awaiting);
  }

  /** The refusal is stored under this pod's tenant, so it names no other's pod. */
  private String titleOf(Pod other) {
    return other.namespace().equals(pod.namespace())
        ? "pod " + other.name()
        : "the pod that event " + requireNonNull(other.berth()).position() + " placed";
  }

  private Outcome.Refused ofDevices(Node roomy, long withRoom) {
    String preface =
        withRoom
            + (withRoom == 1 ? " node has" : " nodes have")
            + " room for pod "
            + pod.name()
            + (rejected.isEmpty() ? "" : " (" + causes() + ")")
            + ". ";
    PodWay way = PodWay.suiting(ways, roomy);
    Outcome.Refused denial = withRoom == 1 ? null : devices.denial(pod, way, null);
    denial = denial == null ? devices.denial(pod, way, roomy.name()) : denial;
    if (denial == null) {
      return new Outcome.Refused(
          Refusal.ofNodes(
              preface
                  + "But the CPU or memory that its devices add is more than the node has left, or than its pod-level request covers.",
              rejected,
              null));
    }
    Refusal refusal = denial.refusal();
    return new Outcome.Refused(
        refusal.reworded(refusal.reason(), preface, refusal.requests()), denial.holders());
  }
}
