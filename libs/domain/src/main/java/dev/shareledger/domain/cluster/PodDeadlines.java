package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sizing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Meets the deadlines of pods' resizes and nominations. */
final class PodDeadlines {
  private static final int AT_A_TIME = 16;
  private static final int NODES_NAMED = 3;

  private PodDeadlines() {}

  static void meet(Script script) {
    Instant now = script.now();
    for (String key : script.state().pods().deadlines().due(now, AT_A_TIME)) {
      Pod pod = requireNonNull(script.pods().find(key));
      Sizing sizing = pod.sizing();
      Nomination nomination = pod.nominated();
      if (nomination != null && Times.hasCome(nomination.until(), now)) {
        Nominations.expire(script, pod);
      } else if (sizing.pending() != null && Times.hasCome(sizing.pending().until(), now)) {
        giveUp(script, pod);
      } else if (sizing.progress() != null && Times.hasCome(sizing.progress().until(), now)) {
        timeOut(script, pod, sizing.progress());
      } else {
        review(script, key);
      }
    }
  }

  /** The window is looked up again, since its setting may have changed. */
  static void review(Script script, String key) {
    Pod pod = script.pods().find(key);
    if (pod == null || pod.sizing().proposal() == null) {
      return;
    }
    Sizing.Proposal proposal = pod.sizing().proposal();
    Instant opening = ClusterSettings.approvals(script.state().settings()).opening(script.now());
    PodResizeDecider decider = new PodResizeDecider(script, pod);
    if (Times.hasCome(opening, script.now())) {
      decider.carryOut(proposal);
    } else if (Times.hasCome(proposal.until(), script.now())) {
      decider.dropProposal(Sizing.Fault.NOT_APPROVED, "Nobody approved it in time.");
    } else if (!Objects.equals(opening, proposal.opensAt())) {
      script
          .pods()
          .record(
              PodChanged.Step.RESIZE_PROPOSED,
              pod.edit(
                  next ->
                      next.proposal =
                          new Sizing.Proposal(
                              proposal.sizes(),
                              proposal.requester(),
                              proposal.why(),
                              proposal.position(),
                              proposal.since(),
                              opening,
                              proposal.until())));
    }
  }

  private static void giveUp(Script script, Pod pod) {
    Sizing.Pending latest =
        requireNonNullElse(
            Retargeting.obstacle(script, pod), requireNonNull(pod.sizing().pending()));
    Node node = script.state().inventory().find(Kind.NODE, requireNonNull(pod.node()), Node.class);
    Map<String, Quantity> smaller = new HashMap<>();
    pod.totalAt(pod.desired())
        .forEach(
            (resource, wanted) -> {
              if (node != null && Resources.COMPUTE.contains(resource)) {
                smaller.put(
                    resource,
                    wanted.min(
                        Retargeting.roomFor(
                            script, pod, resource, NodeRooms.allocatable(node, resource))));
              }
            });
    Sizing.Failure failure =
        new Sizing.Failure(
            Sizing.Fault.NO_ROOM,
            pod.generation(),
            latest.message(),
            script.now(),
            smaller,
            nodesWithRoom(script, pod));
    script
        .pods()
        .record(
            PodChanged.Step.RESIZE_FAILED,
            pod.edit(
                next -> {
                  next.dropWishes();
                  next.generation++;
                  next.failure = pod.sizing().blocked() ? next.failure : failure;
                }));
  }

  /** By its node rules and requests; whether its devices could be had there is not looked at. */
  private static List<String> nodesWithRoom(Script script, Pod pod) {
    PodDraft unpinned =
        new PodDraft(
            pod.namespace(), pod.name(), null, Map.of(), pod.spec().on(null), pod.desired());
    Set<String> served =
        requireNonNull(pod.berth()).extended().stream()
            .map(Berth.Extended::resourceName)
            .collect(Collectors.toSet());
    PodFit fit =
        new PodFit(
            script,
            Pod.of(unpinned, pod.uid(), script.next()),
            List.of(),
            new ExtendedClaim(served, served, List.of(), List.of()),
            new VolumePlan(script.state().inventory(), pod));
    List<String> nodes = new ArrayList<>();
    script
        .state()
        .rooms()
        .first(
            ClusterSettings.nodeChoice(script.state().settings()),
            fit.requests(),
            node -> fit.fits(node) && nodes.add(node.name()) && nodes.size() == NODES_NAMED);
    return nodes;
  }

  private static void timeOut(Script script, Pod pod, Sizing.Progress progress) {
    boolean heldBack = progress.stage() == Sizing.Stage.HELD_BACK;
    String message =
        heldBack
            ? requireNonNull(progress.message())
            : progress.stage() == Sizing.Stage.AWAITING_READY
                ? "The pod did not become ready in time after its restart."
                : "The node did not confirm the new values in time."
                    + (progress.message() == null ? "" : " It said: " + progress.message());
    Sizing.Failure failure =
        Sizing.Failure.of(
            heldBack ? Sizing.Fault.WORKING_SET : Sizing.Fault.TIMED_OUT,
            progress.generation(),
            message,
            script.now());
    // A node that has been told may still do it, so only one that was held back can be taken back.
    Pod after =
        heldBack
            ? takenBack(script, pod)
            : pod.edit(
                next ->
                    next.progress =
                        new Sizing.Progress(
                            progress.stage(),
                            progress.generation(),
                            progress.restarts(),
                            progress.since(),
                            null,
                            progress.message()));
    script.pods().record(PodChanged.Step.RESIZE_FAILED, after.edit(next -> next.failure = failure));
  }

  /** A newer target that waits, for room or for approval, goes on waiting. */
  private static Pod takenBack(Script script, Pod pod) {
    Sizing.Pending pending = pod.sizing().pending();
    return Retargeting.assigning(script, Retargeting.wishing(pod, pod.assigned(), true))
        .edit(
            next -> {
              next.proposal = pod.sizing().proposal();
              if (pending != null) {
                next.desired = pod.desired();
                next.generation++;
                next.pending =
                    new Sizing.Pending(
                        pending.message(), next.generation, pending.since(), pending.until());
              }
            });
  }
}
