package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sighting;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.Sums;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Works out a mirrored pod's place on its node from the claims that are known so far. */
final class Berths {
  private Berths() {}

  /** It is adopted if it was never seen waiting. */
  static Pod bind(Intake intake, Pod pod, @Nullable Instant at, boolean adopted) {
    Berth berth =
        new Berth(
            requireNonNull(pod.spec().nodeName()),
            requireNonNullElse(at, intake.now()),
            intake.next().position(),
            adopted,
            List.of(),
            Map.of(),
            List.of(),
            new VolumePlan(intake.state().inventory(), pod).mounts(),
            0);
    return linked(intake, pod.edit(next -> next.berth = berth));
  }

  /**
   * A claim that it has used stays named after its release, which may be seen before the pod's end.
   */
  static Pod linked(Intake intake, Pod pod) {
    Berth old = requireNonNull(pod.berth());
    Sighting sighting = requireNonNull(pod.observed());
    List<Berth.Use> uses = new ArrayList<>();
    for (PodClaim entry : pod.spec().claims()) {
      add(
          intake,
          pod,
          entry,
          entry.claimName() != null ? entry.claimName() : sighting.claimNames().get(entry.name()),
          uses);
    }
    add(intake, pod, null, sighting.extendedClaim(), uses);
    Berth berth =
        new Berth(
            old.node(),
            old.at(),
            old.position(),
            old.adopted(),
            uses,
            uses.stream().map(Berth.Use::resources).reduce(Map.of(), Sums::plus),
            sighting.extended(),
            old.mounts(),
            0);
    return berth.equals(old) ? pod : pod.edit(next -> next.berth = berth);
  }

  private static void add(
      Intake intake,
      Pod pod,
      @Nullable PodClaim entry,
      @Nullable String name,
      List<Berth.Use> uses) {
    if (name == null) {
      return;
    }
    String entryName = entry == null ? null : entry.name();
    Claim claim = intake.state().claims().find(pod.namespace(), name);
    if (claim == null || !isFor(intake.mirror().usersOf(pod.namespace(), name), pod)) {
      requireNonNull(pod.berth()).claims().stream()
          .filter(use -> Objects.equals(use.entry(), entryName))
          .forEach(uses::add);
      return;
    }
    boolean counted = uses.stream().anyMatch(use -> use.claim().equals(name));
    uses.add(
        new Berth.Use(
            entryName,
            name,
            claim.uid(),
            entry == null || entry.claimName() == null
                ? Berth.Tenure.GENERATED
                : Berth.Tenure.APPLIED,
            null,
            counted ? Map.of() : ClaimPlan.resourcesOf(intake.state(), claim.shares()),
            claim.grant()));
  }

  /** One that is held for other pods alone may be an allocation whose end has not been seen yet. */
  private static boolean isFor(ClaimUsers users, Pod pod) {
    return users.reservedFor().isEmpty()
        || users.reservedFor().stream()
            .anyMatch(user -> !user.ofPod() || user.uid().equals(pod.uid()));
  }
}
