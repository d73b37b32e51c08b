package dev.shareledger.benchmark;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.workload.Sizes;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Times each kind of command on a fleet whose number of pods stays the same. */
final class PodChurn {
  // What visits many nodes is run less often, so that a run stays short.
  private static final int RARELY = 50;

  /**
   * One kind of command, and the one that undoes it.
   *
   * @param rarity for how many claims it is run once
   */
  record Row(String name, int rarity, BiConsumer<Laps, Laps> turn, Laps doing, Laps undoing) {
    Row(String name, int rarity, BiConsumer<Laps, Laps> turn) {
      this(name, rarity, turn, new Laps(), new Laps());
    }
  }

  private final PodFleet fleet;
  // Read once, since parsing between commands would cool the caches for claims alone.
  private final ClaimSpec share;

  PodChurn(PodFleet fleet) {
    this.fleet = fleet;
    this.share = fleet.desk().claim(PodFleet.DEVICES, Terms.now(null)).claim().spec();
  }

  /** The claim's row is the first, and the plain pod's the second. */
  List<Row> measure(int rounds, int commandsInRound) {
    List<Row> rows =
        List.of(
            new Row("Allocate a claim, and release it", 1, this::claim),
            new Row("Place a pod, and delete another", 1, this::replace),
            new Row(
                "Place a pod with a claim from a template, and delete it",
                RARELY,
                (doing, undoing) -> visit(PodShape.Wish.CLAIM, doing, undoing)),
            new Row(
                "Place a pod that selects a tenth of the nodes, and delete it",
                1,
                (doing, undoing) -> visit(PodShape.Wish.LAST_RACK, doing, undoing)),
            new Row("Refuse a pod for its CPU, and one for its memory", RARELY, this::refuse),
            new Row("Halve a pod's CPU, and restore it", 1, this::resize));
    for (int round = 0; round < 2 * rounds; round++) {
      for (Row row : rows) {
        for (int turn = 0; turn < commandsInRound; turn += row.rarity()) {
          row.turn().accept(row.doing(), row.undoing());
        }
        row.doing().endRound(round >= rounds);
        row.undoing().endRound(round >= rounds);
      }
    }
    fleet.reconcile();
    return rows;
  }

  private void claim(Laps doing, Laps undoing) {
    Command.AllocateClaim command =
        new Command.AllocateClaim(
            new ClaimDraft(Desk.TENANT, fleet.newName(), null, Map.of(), share),
            Precondition.NONE,
            Terms.now(null));
    fleet.run(command, Outcome.Allocated.class, doing);
    fleet.run(Desk.release(command.claim().name()), Outcome.Released.class, undoing);
  }

  private void replace(Laps doing, Laps undoing) {
    fleet.keep(fleet.place(fleet.draw(PodShape.Wish.NOTHING), doing));
    fleet.delete(fleet.take(any -> true), undoing);
  }

  private void visit(PodShape.Wish wish, Laps doing, Laps undoing) {
    fleet.delete(fleet.place(fleet.draw(wish), doing), undoing);
    if (wish == PodShape.Wish.CLAIM
        && fleet.desk().recorded().stream().noneMatch(ShareReleased.class::isInstance)) {
      throw new PodFleet.Fault("a pod's share should go with it", fleet.desk().recorded());
    }
  }

  private void refuse(Laps ofCpu, Laps ofMemory) {
    refuse(new PodShape(PodFleet.MILLI_CPU + 1_000, PodShape.GIB), ofCpu);
    refuse(new PodShape(250, 256 * PodShape.GIB), ofMemory);
  }

  private void refuse(PodShape shape, Laps laps) {
    Refusal refusal = fleet.run(fleet.placing(shape), Outcome.Refused.class, laps).refusal();
    if (refusal.reason() != Reason.NO_FIT) {
      throw new PodFleet.Fault("a pod that is larger than any node should not fit", refusal);
    }
  }

  private void resize(Laps doing, Laps undoing) {
    PodFleet.Resident resident = fleet.take(any -> true);
    PodShape shape = resident.shape();
    resize(resident.name(), new PodShape(shape.milliCpu() / 2, shape.memoryKib()).sizes(), doing);
    resize(resident.name(), shape.sizes(), undoing);
    fleet.keep(resident);
  }

  private void resize(String name, Sizes target, Laps laps) {
    Command command =
        new PodCommand.ResizePod(Desk.TENANT, name, Precondition.NONE, target, "bench");
    Outcome.PodResized outcome = fleet.run(command, Outcome.PodResized.class, laps);
    if (!outcome.changed() || !outcome.view().pod().granted().equals(target)) {
      throw new PodFleet.Fault(name + " should have been granted " + target, outcome);
    }
  }
}
