package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.event.NominationRefused;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides outside nominations, and holds every nomination against its node as that changes. */
final class NominationDecider implements AutoCloseable {
  // So that no nominator can keep pods from preempting, or one namespace's use up the others'.
  private static final int MAX_FOR_OUTSIDE = Nominations.MAX_NOMINEES / 2;
  private static final int MAX_IN_A_NAMESPACE = MAX_FOR_OUTSIDE / 2;
  private static final int MAX_ON_A_NODE = 256;
  // So many nominations of one pod may follow each other at once. Each further one waits twice as
  // long.
  private static final int FREE_STREAK = 3;
  private static final Duration CALM = Duration.ofMinutes(1);
  private static final int MAX_DOUBLINGS = 5;

  /** One of the two is null. */
  private record Prospect(Nomination.@Nullable Room room, @Nullable String obstacle) {}

  private final Script script;
  private final ClusterState state;
  private final PodDevices devices;

  NominationDecider(Script script, Context context) {
    this.script = script;
    this.state = script.state();
    this.devices = new PodDevices(script, context);
  }

  Outcome decide(PodCommand.OfNomination command) {
    if (command instanceof PodCommand.Nominate nominate) {
      return nominate(nominate);
    } else if (command instanceof PodCommand.WithdrawNomination withdraw) {
      return withdraw(withdraw);
    }
    ((PodCommand.ReviewNominations) command).keys().forEach(this::review);
    return new Outcome.Recorded();
  }

  private Outcome nominate(PodCommand.Nominate command) {
    String title = PodDecider.title(command.namespace(), command.name());
    Pod pod = state.pods().find(command.namespace(), command.name());
    if (pod == null) {
      return PodDecider.notFound(command.namespace(), command.name());
    }
    Nomination last = pod.nomination();
    if (last != null && last.outside() != null && last.decisionId().equals(command.decisionId())) {
      return new Outcome.PodStands(script.pods().viewOf(pod, null), false, false);
    }
    Outcome stale =
        command.precondition().mustExist()
            ? command.precondition().check(title, pod.uid(), pod.version())
            : new Outcome.Unconditional(
                "A nomination needs If-Match, with the resourceVersion of the pod that it was decided for.");
    if (stale != null) {
      return stale;
    }
    int streak =
        last == null || !last.at().plus(CALM).isAfter(script.now()) ? 0 : last.streak() + 1;
    Refusal refusal = refusal(pod, command.node(), streak);
    if (refusal != null) {
      return refuse(
          pod, command.node(), command.decisionId(), command.by().algorithmVersion(), refusal);
    }
    boolean rival =
        last != null
            && last.outside() != null
            && !last.outside().actor().equals(command.by().actor());
    Pod free =
        Nominations.end(
            script,
            pod,
            Nomination.Cause.REPLACED,
            rival ? Nomination.End.RIVAL : null,
            "Decision "
                + command.decisionId()
                + " of "
                + command.by().actor()
                + " took its place.");
    Nomination nomination =
        new Nomination(
            command.node(),
            command.decisionId(),
            command.by(),
            script.now(),
            script.next().position(),
            script.now().plusSeconds(command.ttlSeconds()),
            streak,
            prospect(free, command.node()).room(),
            List.of(),
            null);
    Pod after =
        script
            .pods()
            .record(PodChanged.Step.NOMINATED, free.edit(next -> next.nomination = nomination));
    return new Outcome.PodStands(script.pods().viewOf(after, null), false, true);
  }

  private @Nullable Refusal refusal(Pod pod, String node, int streak) {
    String title = PodDecider.title(pod.namespace(), pod.name());
    Nomination standing = pod.nominated();
    if (pod.berth() != null) {
      return Refusal.of(Reason.WRONG_STATE, title + " has been placed, and takes no nomination.");
    } else if (!isSwitchedOn(pod)) {
      return Refusal.of(
          Reason.NOT_ALLOWED, "Outside nominations are switched off for " + title + ".");
    } else if (standing != null && standing.outside() == null) {
      return preempting(pod, standing);
    }
    Instant earliest =
        streak < FREE_STREAK
            ? script.now()
            : requireNonNull(pod.nomination())
                .at()
                .plusSeconds(1L << Math.min(streak - FREE_STREAK, MAX_DOUBLINGS));
    if (earliest.isAfter(script.now())) {
      return Refusal.of(
          Reason.DAMPED,
          title
              + " has been nominated "
              + streak
              + " times in quick succession, and takes no other nomination before "
              + earliest
              + ".");
    }
    Nominees nominees = state.pods().nominees();
    boolean full =
        (standing == null
                && (nominees.size() >= MAX_FOR_OUTSIDE
                    || nominees.sizeIn(pod.namespace()) >= MAX_IN_A_NAMESPACE))
            || ((standing == null || !standing.node().equals(node))
                && nominees.on(node).size() >= MAX_ON_A_NODE);
    return full
        ? Refusal.of(
            Reason.LIMIT_EXCEEDED,
            "No outside nomination is taken once a cluster has "
                + MAX_FOR_OUTSIDE
                + " nominations, a namespace "
                + MAX_IN_A_NAMESPACE
                + " or a node "
                + MAX_ON_A_NODE
                + ".")
        : null;
  }

  private static Refusal preempting(Pod pod, Nomination standing) {
    return Refusal.of(
        Reason.PREEMPTING,
        PodDecider.title(pod.namespace(), pod.name())
            + " has preempted on "
            + standing.node()
            + ", and waits for that until "
            + standing.until()
            + ".");
  }

  private Outcome refuse(
      Pod pod, String node, String decisionId, @Nullable String algorithmVersion, Refusal refusal) {
    script.record(
        new NominationRefused(
            pod.namespace(),
            pod.name(),
            pod.spec().rank(),
            node,
            decisionId,
            algorithmVersion,
            refusal));
    return new Outcome.Refused(refusal);
  }

  /** A label that says off wins over one that says on. */
  private boolean isSwitchedOn(Pod pod) {
    Set<Sharing> labels =
        Stream.of(
                state.inventory().find(Kind.NAMESPACE, pod.namespace()),
                state
                    .inventory()
                    .find(
                        Kind.PRIORITY_CLASS,
                        requireNonNullElse(pod.spec().priorityClassName(), "")))
            .filter(Objects::nonNull)
            .map(stored -> Sharing.named(stored.object().labels().get(Nomination.LABEL)))
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());
    return ClusterSettings.nominations(state.settings())
        .allows(
            labels.contains(Sharing.OFF)
                ? Sharing.OFF
                : labels.contains(Sharing.ON) ? Sharing.ON : null);
  }

  private Outcome withdraw(PodCommand.WithdrawNomination command) {
    Pod pod = state.pods().find(command.namespace(), command.name());
    Outcome stale =
        pod == null
            ? null
            : command
                .precondition()
                .check(PodDecider.title(pod.namespace(), pod.name()), pod.uid(), pod.version());
    if (stale != null) {
      return stale;
    }
    Nomination standing = pod == null ? null : pod.nominated();
    if (pod == null
        || standing == null
        || (command.decisionId() != null && !command.decisionId().equals(standing.decisionId()))) {
      return new Outcome.NominationGone(command.namespace(), command.name(), false);
    } else if (standing.outside() == null) {
      return refuse(pod, standing.node(), standing.decisionId(), null, preempting(pod, standing));
    }
    Nominations.end(
        script,
        pod,
        Nomination.Cause.WITHDRAWN,
        null,
        "It was withdrawn by " + command.actor() + ".");
    return new Outcome.NominationGone(command.namespace(), command.name(), true);
  }

  private void review(String key) {
    Pod pod = script.pods().find(key);
    Nomination nomination = pod == null ? null : pod.nominated();
    if (pod == null || nomination == null) {
      return;
    }
    if (nomination.outside() != null && !isSwitchedOn(pod)) {
      Nominations.end(
          script,
          pod,
          Nomination.Cause.WITHDRAWN,
          "switched off",
          "Outside nominations were switched off.");
      return;
    }
    Prospect prospect = prospect(pod, nomination.node());
    String obstacle = prospect.obstacle();
    if (nomination.room() != null && obstacle != null) {
      Nominations.end(
          script,
          pod,
          Nomination.Cause.STALE,
          Nominations.phrase(obstacle),
          "Node " + nomination.node() + " will no longer do: " + obstacle + ".");
    } else if (obstacle == null && !Objects.equals(nomination.room(), prospect.room())) {
      script
          .pods()
          .record(
              PodChanged.Step.NOMINATION_KEPT,
              pod.edit(
                  next -> next.nomination = nomination.keeping(requireNonNull(prospect.room()))));
    }
  }

  /** What the pod would take of a node, if it could be placed there once others have gone. */
  private Prospect prospect(Pod pod, String name) {
    Node node = state.inventory().find(Kind.NODE, name, Node.class);
    ClaimPlan plan = new ClaimPlan(script, pod);
    VolumePlan volumes = new VolumePlan(state.inventory(), pod);
    if (node == null || plan.refusal() != null || volumes.isIncomplete()) {
      return new Prospect(null, node == null ? Nominations.NOT_REGISTERED : Nominations.NO_CLAIM);
    }
    PodWay way = PodWay.suiting(PodWay.allOf(script, pod, plan, volumes), node);
    String obstacle = way.fit().obstacleWhenEmpty(node);
    if (obstacle != null) {
      return new Prospect(null, obstacle);
    }
    Nomination.Room kept = Nominees.roomOf(pod);
    // A claim that it shares may have been allocated or have ended since, and its room then
    // follows.
    if (kept != null && kept.devices().isEmpty() != way.needsDevices()) {
      // What another nominee wants too is settled when one of them is placed.
      boolean possible =
          kept.devices().stream().allMatch(part -> state.index().find(part.deviceId()) != null)
              && devices.isPossible(
                  pod, way, name, Stream.concat(claimsOn(name), leaving(kept, name)).toList());
      return possible ? new Prospect(kept, null) : new Prospect(null, Nominations.DEVICES);
    }
    // Devices that are free are kept first, then those that are being given back, then any.
    List<Predicate<Claim>> gone =
        List.of(
            claim -> false,
            claim ->
                !claim.stands()
                    || script.pods().usersOf(claim).stream()
                        .anyMatch(user -> user.deletion() != null),
            claim -> true);
    for (Predicate<Claim> each : gone) {
      PodWay.Spot spot = devices.findWithout(pod, way, name, claimsOn(name).filter(each).toList());
      if (spot != null) {
        return new Prospect(way.roomAt(spot, state.inventory()), null);
      }
    }
    return new Prospect(null, Nominations.DEVICES);
  }

  /** The ended claims on kept devices that were placed elsewhere, which no pod here leads to. */
  private Stream<Claim> leaving(Nomination.Room kept, String node) {
    return kept.devices().stream()
        .flatMap(part -> state.claims().holdersOf(part.deviceId()).stream())
        .filter(claim -> !claim.stands() && !node.equals(claim.node()))
        .distinct();
  }

  /** With those of its pods that other nodes reach too. */
  private Stream<Claim> claimsOn(String node) {
    Map<Long, Claim> claims = new TreeMap<>();
    state.claims().onNode(node).forEach(claim -> claims.put(claim.grant(), claim));
    for (Pod pod : state.pods().onNode(node)) {
      requireNonNull(pod.berth()).claims().stream()
          .map(use -> state.claims().find(pod.namespace(), use.claim()))
          .filter(Objects::nonNull)
          .forEach(claim -> claims.put(claim.grant(), claim));
    }
    return claims.values().stream();
  }

  @Override
  public void close() {
    devices.close();
  }
}
