package dev.shareledger.benchmark;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * A {@link FullFleet} with pods on it, and an account of its own of where they must be. CPU is all
 * that it counts, since no pod has more memory or slots for its CPU than a node does.
 */
final class PodFleet {
  static final int PODS_PER_NODE = 30;
  static final int MILLI_CPU = 48_000;

  /** The content of {@code spec.devices}, for a claim by itself and in the template. */
  static final String DEVICES =
      "requests: [{name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: 10Gi}}}}]";

  private static final String NODE =
      """
      ---
      {apiVersion: v1, kind: Node, metadata: {name: %s, labels: {rack: r%d}},
       status: {allocatable: {cpu: %dm, memory: 192Gi, pods: 250}}}
      """;
  private static final String TEMPLATE =
      """
      {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: %s},
       spec: {spec: {devices: {%s}}}}
      """;

  /** A placed pod. */
  record Resident(String name, PodShape shape, int node) {}

  private final Desk desk;
  private final int[] left;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<Resident> residents = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);
  private int names;

  PodFleet(int nodes) {
    desk = FullFleet.of(nodes, true);
    left = new int[nodes];
    desk.apply(TEMPLATE.formatted(PodShape.TEMPLATE, DEVICES));
    for (int node = 0; node < nodes; node++) {
      desk.apply(NODE.formatted(FullFleet.nameOf(node), node % PodShape.RACKS, MILLI_CPU));
      numbers.put(FullFleet.nameOf(node), node);
      left[node] = MILLI_CPU;
    }
    Laps unused = new Laps();
    while (residents.size() < nodes * PODS_PER_NODE) {
      keep(place(draw(PodShape.Wish.NOTHING), unused));
    }
  }

  /** A command ended otherwise than it must, so that the account is of no more use. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    Fault(String what, Object found) {
      super(what + ", but got " + found);
    }
  }

  Desk desk() {
    return desk;
  }

  PodShape draw(PodShape.Wish wish) {
    return PodShape.draw(random, wish);
  }

  String newName() {
    return "bench-" + names++;
  }

  /** Runs a command whose outcome must be of this type. */
  <T extends Outcome> T run(Command command, Class<T> expected, Laps laps) {
    long start = System.nanoTime();
    Outcome outcome = desk.run(command);
    laps.add(System.nanoTime() - start);
    if (!expected.isInstance(outcome)) {
      throw new Fault(
          command.getClass().getSimpleName() + " should end as " + expected.getSimpleName(),
          outcome);
    }
    return expected.cast(outcome);
  }

  Command placing(PodShape shape) {
    return new PodCommand.PlacePod(shape.draft(newName()), false, Precondition.NONE);
  }

  Resident place(PodShape shape, Laps laps) {
    PodView view = run(placing(shape), Outcome.PodStands.class, laps).view();
    int claims = shape.wish() == PodShape.Wish.CLAIM ? 1 : 0;
    if (view.claims().size() != claims
        || !view.claims().stream()
            .allMatch(
                claim ->
                    claim.shares().size() == 1
                        && Objects.equals(claim.node(), view.pod().node()))) {
      throw new Fault("a pod should have " + claims + " shares on its node", view);
    }
    return charge(view.pod(), shape);
  }

  /** A pod must be on the first node that will do. With a claim, the devices may rule that out. */
  Resident charge(Pod pod, PodShape shape) {
    int first = 0;
    while (first < left.length && !(left[first] >= shape.milliCpu() && shape.selects(first))) {
      first++;
    }
    Integer node = numbers.get(pod.node());
    if (node == null
        || (shape.wish() == PodShape.Wish.CLAIM ? left[node] < shape.milliCpu() : node != first)) {
      throw new Fault(
          pod.name() + " first has room on " + FullFleet.nameOf(first), "node " + pod.node());
    }
    left[node] -= shape.milliCpu();
    return new Resident(pod.name(), shape, node);
  }

  void delete(Resident resident, Laps laps) {
    delete(resident.name(), laps);
    left[resident.node()] += resident.shape().milliCpu();
  }

  void delete(String name, Laps laps) {
    Command command = new PodCommand.DeletePod(Desk.TENANT, name, Precondition.NONE, null);
    if (run(command, Outcome.PodGone.class, laps).pod() == null) {
      throw new Fault(name + " should have been there to delete", "no pod");
    }
  }

  /** The pods that the newest command and its chores have placed. */
  List<Pod> placed() {
    return desk.podsThatTook(PodChanged.Step.PLACED);
  }

  /** Lets {@link #take} draw this pod. */
  void keep(Resident resident) {
    residents.add(resident);
  }

  /** One of the kept pods that pass the test, at random. It is kept no more. */
  Resident take(Predicate<Resident> wanted) {
    int index = random.nextInt(residents.size());
    for (int tried = 0; tried < residents.size(); tried++) {
      Resident resident = residents.get((index + tried) % residents.size());
      if (wanted.test(resident)) {
        Collections.swap(residents, (index + tried) % residents.size(), residents.size() - 1);
        return residents.remove(residents.size() - 1);
      }
    }
    throw new IllegalStateException("no pod of the wanted size is placed");
  }

  /** Gives the CPU that each node has left to one more pod. */
  void fillUp() {
    Laps unused = new Laps();
    for (int rest : left) {
      if (rest > 0) {
        place(new PodShape(rest, PodShape.GIB / 16), unused);
      }
    }
  }

  /** The ledger must have charged each node what this account has. */
  void reconcile() {
    for (int node = 0; node < left.length; node++) {
      Quantity expected = Quantity.parse(MILLI_CPU - left[node] + "m");
      Quantity found = desk.pods().useOf(FullFleet.nameOf(node)).charged(Resources.CPU);
      if (!found.equals(expected)) {
        throw new Fault(FullFleet.nameOf(node) + " should be charged " + expected + " CPU", found);
      }
    }
  }
}
