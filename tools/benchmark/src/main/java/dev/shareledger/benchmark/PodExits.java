package dev.shareledger.benchmark;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.pod.Pod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Times the exit of a pod of one CPU from a full fleet, while others wait and while none does. */
final class PodExits {
  private static final PodShape ONE_CPU = new PodShape(1_000, PodShape.GIB);
  private static final int KIB_BETWEEN_KINDS = 256;
  private static final int APPLIED_AT_ONCE = 500;

  /** With so many pods waiting, of so many kinds. */
  record Row(int waiting, int kinds, Laps laps) {}

  private final PodFleet fleet;
  // Oldest first.
  private final Map<String, PodShape> waiting = new LinkedHashMap<>();

  PodExits(PodFleet fleet) {
    this.fleet = fleet;
  }

  /** The row in which nobody waits is the first. One more round warms up. */
  List<Row> measure(int rounds, int exitsInRound, int pods) {
    fleet.fillUp();
    List<Row> rows =
        List.of(
            new Row(0, 0, new Laps()),
            new Row(pods, 1, new Laps()),
            new Row(pods, pods / 2, new Laps()));
    for (int round = 0; round <= rounds; round++) {
      for (Row row : rows) {
        enqueue(IntStream.range(0, row.waiting()).mapToObj(i -> kind(i % row.kinds())).toList());
        int lines = fleet.desk().pods().queue().lines().size();
        if (lines != row.kinds()) {
          throw new PodFleet.Fault(row.kinds() + " kinds of pod should wait", lines);
        }
        for (int turn = 0; turn < exitsInRound; turn++) {
          exit(row.laps());
        }
        row.laps().endRound(round > 0);
        waiting.keySet().forEach(name -> fleet.delete(name, new Laps()));
        waiting.clear();
      }
    }
    fleet.reconcile();
    return rows;
  }

  /** Every other kind is too large for what an exit frees, and must be passed over. */
  private static PodShape kind(int number) {
    return new PodShape(
        ONE_CPU.milliCpu() * (1 + number % 2),
        ONE_CPU.memoryKib() + (long) KIB_BETWEEN_KINDS * number);
  }

  private void enqueue(List<PodShape> shapes) {
    for (int from = 0; from < shapes.size(); from += APPLIED_AT_ONCE) {
      List<PodManifest> pods = new ArrayList<>();
      for (PodShape shape : shapes.subList(from, Math.min(shapes.size(), from + APPLIED_AT_ONCE))) {
        String name = fleet.newName();
        waiting.put(name, shape);
        pods.add(PodManifest.of(shape.draft(name), name));
      }
      fleet.run(
          new Command.ApplyObjects(List.of(), List.of(), pods, Precondition.NONE),
          Outcome.Applied.class,
          new Laps());
      requirePlaced(List.of());
    }
  }

  /** Leaves the fleet as full, and the queue as long, as they were. */
  private void exit(Laps laps) {
    fleet.delete(fleet.take(each -> each.shape().milliCpu() == ONE_CPU.milliCpu()), laps);
    List<String> next =
        waiting.entrySet().stream()
            .filter(each -> each.getValue().milliCpu() == ONE_CPU.milliCpu())
            .map(Map.Entry::getKey)
            .limit(1)
            .toList();
    requirePlaced(next);
    if (next.isEmpty()) {
      fleet.keep(fleet.place(ONE_CPU, new Laps()));
    } else {
      PodShape shape = Objects.requireNonNull(waiting.remove(next.get(0)));
      fleet.keep(fleet.charge(fleet.placed().get(0), shape));
      enqueue(List.of(shape));
    }
  }

  private void requirePlaced(List<String> expected) {
    List<String> placed = fleet.placed().stream().map(Pod::name).toList();
    if (!placed.equals(expected)) {
      throw new PodFleet.Fault("the queue should have placed " + expected, placed);
    }
  }
}
