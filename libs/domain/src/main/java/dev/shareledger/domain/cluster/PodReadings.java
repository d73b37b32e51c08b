package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.GroupHold;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What is read of pods, as values that any thread may keep. */
public final class PodReadings {
  private PodReadings() {}

  /**
   * Nothing that is decided under it is recorded, so neither its time nor its identifiers matter.
   */
  private static Context rehearsal(SelectorEngine selectors) {
    return new Context(Instant.EPOCH, () -> "", selectors);
  }

  /** Without the reason that it waits, which takes a search. */
  public static PodView viewOf(ClusterState state, Pod pod) {
    return new Script(
            state,
            rehearsal((expression, driver, device) -> new SelectorEngine.Verdict(false, null, 1)))
        .pods()
        .viewOf(pod, null);
  }

  /** With the reason that it does not fit now, if it waits. */
  public static PodView viewOf(ClusterState state, Pod pod, SelectorEngine selectors) {
    if (pod.berth() != null) {
      return viewOf(state, pod);
    }
    Context context = rehearsal(selectors);
    Outcome.Refused why;
    try (PodPlacer placer = new PodPlacer(new Script(state, context), context)) {
      why = placer.place(pod, null, true).refused();
    }
    Refusal alone = why == null ? Gangs.incomplete(state, pod) : null;
    return new PodView(
        pod,
        List.of(),
        false,
        alone == null ? why : new Outcome.Refused(alone),
        viewOf(state, pod).victims());
  }

  /** A claim's {@code reservedFor}: its group once, and the pods that use it by themselves. */
  public static List<Reservation> reservationsOf(ClusterState state, Claim claim) {
    if (state.mirrors()) {
      return state
          .mirrorBook()
          .mirror()
          .usersOf(claim.namespace(), claim.name())
          .reservedFor()
          .stream()
          .filter(user -> user.ofPod() || user.resource().equals(Kind.POD_GROUP.plural()))
          .map(user -> new Reservation(!user.ofPod(), user.name(), user.uid()))
          .toList();
    }
    List<Reservation> all = new ArrayList<>(0);
    GroupHold hold = claim.stands() ? state.pods().holdOn(claim.namespace(), claim.name()) : null;
    if (hold != null) {
      Stored<?> group =
          requireNonNull(
              state
                  .inventory()
                  .find(
                      Kind.POD_GROUP,
                      Pod.key(claim.namespace(), requireNonNull(hold.use().group()))));
      all.add(new Reservation(true, group.object().name(), group.uid()));
    }
    for (Pod pod :
        claim.stands() ? state.pods().usersOf(claim.namespace(), claim.name()) : List.<Pod>of()) {
      Berth.Use use = PodScript.useIn(pod, claim);
      if (use != null && (use.group() == null || hold == null)) {
        all.add(new Reservation(false, pod.name(), pod.uid()));
      }
    }
    return all;
  }
}
