package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.Placement;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Places pods with their claims, each in view of those before it. It serves one decision. */
final class PodPlacer implements AutoCloseable {
  /**
   * One of the two is null. Without an explanation, a refusal may say no more than that it is one.
   */
  record Result(@Nullable Pod placed, Outcome.@Nullable Refused refused) {
    static Result of(Refusal refusal) {
      return new Result(null, new Outcome.Refused(refusal));
    }
  }

  /** What became of a waiting pod's turn. */
  enum Served {
    PLACED,
    NOMINATED,
    REFUSED
  }

  private static final Result NO_FIT = Result.of(Refusal.of(Reason.NO_FIT, "It does not fit."));

  private final Script script;
  private final ClusterState state;
  private final PodScript pods;
  private final Context context;
  private final PodDevices devices;
  private final Map<Budgets.Count, Long> disrupted = new HashMap<>(0);
  // Of the pod that was tried last.
  private List<PodWay> ways = List.of();
  private @Nullable Refusal stopped;
  private boolean shortOfVolumes;

  PodPlacer(Script script, Context context) {
    this.script = script;
    this.state = script.state();
    this.pods = script.pods();
    this.context = context;
    this.devices = new PodDevices(script, context);
  }

  /**
   * Records the grants and the placement, if there is one. A nominated node is always tried, and
   * first.
   *
   * @param nodes the only others to try; null for any
   */
  Result place(Pod pod, @Nullable Set<String> nodes, boolean explain) {
    long began = context.nanos().getAsLong();
    ClaimPlan plan = new ClaimPlan(script, pod);
    VolumePlan volumes = new VolumePlan(state.inventory(), pod);
    Refusal barred = volumes.refusal(pods);
    shortOfVolumes = barred != null;
    barred =
        plan.refusal() != null
            ? plan.refusal()
            : barred != null ? barred : FreezeDecider.refusal(state, pod.namespace());
    if (barred != null) {
      return Result.of(barred);
    }
    stopped = null;
    ways = PodWay.allOf(script, pod, plan, volumes);
    Nomination nomination = pod.nominated();
    Result result = nomination == null ? null : placeAmong(pod, Set.of(nomination.node()), began);
    result = result == null ? placeAmong(pod, nodes, began) : result;
    if (result != null) {
      return result;
    }
    shortOfVolumes =
        !volumes.mounts().isEmpty() && ways.stream().anyMatch(way -> way.fit().hasMetVolumeLimit());
    if (stopped != null) {
      return Result.of(stopped);
    }
    return !explain
        ? NO_FIT
        : new Result(null, new PodExplainer(script, pod, ways, devices).explain());
  }

  private @Nullable Result placeAmong(Pod pod, @Nullable Set<String> nodes, long began) {
    for (PodWay way : ways) {
      PodWay.Spot spot = find(pod, way, nodes);
      if (spot != null) {
        return bind(pod, way, spot, (context.nanos().getAsLong() - began) / 1_000);
      }
    }
    return null;
  }

  /**
   * Places a pod that waits, or has it preempt if that is allowed, or else tells the chores what it
   * waits for.
   */
  Served serve(Pod stale, @Nullable Set<String> nodes, boolean mayPreempt) {
    // An earlier turn may have ended its nomination.
    Pod pod = requireNonNull(pods.find(stale.key()));
    Outcome.Refused refused = place(pod, nodes, false).refused();
    if (refused == null) {
      return Served.PLACED;
    }
    if (nodes == null || shortOfVolumes) {
      state.pods().queue().setShortOfVolumes(pod, shortOfVolumes);
    }
    Refusal why = mayPreempt ? preempt(pod, nodes, refused.refusal()) : refused.refusal();
    if (why == null) {
      return Served.NOMINATED;
    }
    state.podChores().refused(pod, why);
    return Served.REFUSED;
  }

  /**
   * For the waiting pod that has just been refused. Returns why it still has nowhere to go, or null
   * if it is nominated.
   */
  @Nullable Refusal preempt(Pod pod, @Nullable Set<String> nodes, Refusal refusal) {
    if (refusal.reason() != Reason.NO_FIT || !Preemption.isOpenTo(script, pod)) {
      return refusal;
    }
    Forerunners forerunners = new Forerunners(script, pod);
    // The ways differ only in the claim for its extended resources, which is its own.
    Refusal behind = forerunners.refusal(ways.get(0));
    if (behind != null) {
      return behind;
    }
    Preemption preemption = new Preemption(script, pod, ways, devices, disrupted);
    Vacancy best = preemption.choose(nodes);
    // Nobody is evicted for a pod that its quota would then keep out.
    Refusal barred =
        best == null
            ? refusal
            : new PodBinder(script, pod, best.way(), best.spot(), context)
                .admit(forerunners.quotas());
    if (best != null && barred == null) {
      preemption.carryOut(best);
    }
    return barred;
  }

  private PodWay.@Nullable Spot find(Pod pod, PodWay way, @Nullable Set<String> opened) {
    String pinned = way.fit().pinned();
    Set<String> nodes =
        pinned == null
            ? opened
            : opened == null || opened.contains(pinned) ? Set.of(pinned) : Set.of();
    Set<String> names = new HashSet<>();
    for (ClaimDraft draft : way.drafts()) {
      Refusal barred = barred(draft, !names.add(draft.name()));
      if (barred != null) {
        stopped = barred;
        return null;
      }
    }
    Node first = firstNode(way.fit(), nodes);
    if (first == null || !way.needsDevices()) {
      return first == null ? null : way.on(first.name());
    }
    Placement placement = devices.find(pod, way, nodes);
    if (placement instanceof Placement.Denied denied
        && denied.refusal().reason() != Reason.NO_FIT) {
      stopped = denied.refusal();
    }
    return PodWay.spotOf(placement);
  }

  /** A name that the ledger makes up can be foreseen, and so can be taken. */
  private @Nullable Refusal barred(ClaimDraft draft, boolean namedTwice) {
    if (namedTwice
        || pods.claim(draft.namespace(), draft.name()) != null
        || (draft.uid() == null && state.pending().find(draft.namespace(), draft.name()) != null)) {
      return Refusal.of(
          Reason.ALREADY_EXISTS,
          "A claim that is made for the pod would be named "
              + draft.name()
              + ", as another claim is.");
    }
    if (draft.spec().requests().stream()
        .flatMap(request -> request.capacity().values().stream())
        .anyMatch(amount -> amount.signum() < 0)) {
      // Only a mirror keeps such a claim.
      return Refusal.of(
          Reason.NOT_ALLOWED, "Claim " + draft.name() + " asks for a negative amount.");
    }
    List<FieldError> errors = Gate.adminErrors(state, draft, null);
    return errors.isEmpty()
        ? Access.refusal(state.inventory(), draft.namespace(), draft.spec())
        : Refusal.of(
            Reason.NOT_ALLOWED, "Admin access is not allowed: " + errors.get(0).detail() + ".");
  }

  private @Nullable Node firstNode(PodFit fit, @Nullable Set<String> nodes) {
    Predicate<Node> fits = node -> fit.fits(node) && fit.accepts(node.name(), List.of());
    if (nodes == null) {
      return state
          .rooms()
          .first(ClusterSettings.nodeChoice(state.settings()), fit.requests(), fits);
    }
    return nodes.stream()
        .sorted()
        .map(name -> state.inventory().find(Kind.NODE, name, Node.class))
        .filter(Objects::nonNull)
        .filter(fits)
        .findFirst()
        .orElse(null);
  }

  private Result bind(Pod pod, PodWay way, PodWay.Spot found, long filterMicros) {
    List<Pod> behind = Displacement.behind(script, pod, found.node());
    boolean contested =
        way.needsDevices()
            && behind.stream().anyMatch(nominee -> Nominees.earmarkOf(nominee) != null);
    PodWay.Spot sparing = contested ? devices.findSparing(pod, way, found.node()) : found;
    PodWay.Spot spot = requireNonNullElse(sparing, found);
    PodBinder binder = new PodBinder(script, pod, way, spot, context);
    Refusal over = binder.admit(pods.quotas());
    if (over != null) {
      return Result.of(over);
    }
    Pod placed =
        binder.bind(
            Nominations.endByBinding(script, pod, ways, spot.node()), devices, filterMicros);
    if (!behind.isEmpty()) {
      Displacement.after(
          script, placed, behind, way.roomAt(spot, state.inventory()), sparing == null);
    }
    return new Result(placed, null);
  }

  @Override
  public void close() {
    state.rooms().retract();
    devices.close();
  }
}
