package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ReclaimingSet;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.node.Brake;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.node.Watches;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.share.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides heartbeats, the loss and return of nodes, fences and drains. */
final class NodeDecider {
  // Losses that lie further apart than this are not counted as one.
  private static final Duration AT_ONCE = Duration.ofMinutes(5);

  private final Script script;
  private final ClusterState state;
  private final String node;
  private @Nullable Watch watch;

  private NodeDecider(Script script, String node) {
    this.script = script;
    this.state = script.state();
    this.node = node;
    this.watch = state.watches().find(node);
  }

  static Decision decide(Script script, NodeCommand command) {
    if (command instanceof NodeCommand.Heartbeat beat) {
      return new NodeDecider(script, beat.node()).ifKnown(one -> one.hear(beat));
    } else if (command instanceof NodeCommand.SetFence fence) {
      return new NodeDecider(script, fence.node())
          .ifKnown(one -> fence.fenced() ? one.fence(null) : one.unfence());
    } else if (command instanceof NodeCommand.SetDrain drain) {
      return new NodeDecider(script, drain.node()).ifKnown(one -> one.drain(drain.drained()));
    } else if (command instanceof NodeCommand.SetHalt halt) {
      return setHalt(script, halt.halted());
    } else if (command instanceof NodeCommand.LoseNodes lose) {
      lose(script, lose.nodes());
    } else {
      ((NodeCommand.ReviewNodes) command)
          .nodes()
          .forEach(name -> new NodeDecider(script, name).review());
    }
    return script.decision(new Outcome.Recorded());
  }

  /** Whether it is applied, or was and has left something behind. */
  static boolean isKnown(ClusterState state, String node) {
    return state.watches().find(node) != null
        || state.inventory().find(Kind.NODE, node) != null
        || !state.claims().onNode(node).isEmpty()
        || !state.pods().onNode(node).isEmpty();
  }

  static Outcome unknown(String node) {
    return new Outcome.NotFound("Node " + node + " has not been applied.");
  }

  private Decision ifKnown(Function<NodeDecider, Outcome> action) {
    return script.decision(isKnown(state, node) ? action.apply(this) : unknown(node));
  }

  private Outcome stands() {
    List<String> freed =
        script.events().stream()
            .flatMap(
                event ->
                    event instanceof ShareReleased released
                        ? released.shares().stream()
                        : Stream.empty())
            .map(ShareReleased.Freed::id)
            .toList();
    return new Outcome.NodeStands(
        node,
        watch,
        state.claims().sharesOn(node) - freed.size(),
        freed,
        !script.events().isEmpty());
  }

  private List<Claim> claims() {
    return state.claims().onNode(node).stream().map(script::latest).toList();
  }

  private Watch current() {
    return watch == null ? Watch.unheard(node, script.next()) : watch;
  }

  private void record(NodeChanged.Step step, Watch after, @Nullable Long taintedAt) {
    watch = after.watched() || after.closure() != null ? after : null;
    script.record(new NodeChanged(step, node, watch, taintedAt));
  }

  private void enter(NodeChanged.Step step, Watch.State other) {
    record(step, current().entering(other, script.next(), false), null);
  }

  /** The node as applied, if it has the out-of-service taint. */
  private @Nullable Stored<?> tainted() {
    Stored<?> stored = state.inventory().find(Kind.NODE, node);
    return stored != null && ((Node) stored.object()).outOfService() ? stored : null;
  }

  private Outcome hear(NodeCommand.Heartbeat beat) {
    Watch before = current();
    Long lease =
        requireNonNullElse(
            beat.leaseSeconds(),
            requireNonNullElse(before.leaseSeconds(), Watch.USUAL_LEASE_SECONDS));
    if (!lease.equals(before.leaseSeconds())) {
      record(NodeChanged.Step.WATCHED, before.leased(lease), null);
    }
    if (before.state() == Watch.State.LOST) {
      enter(NodeChanged.Step.RETURNED, Watch.State.LIVE);
      for (Claim claim : claims()) {
        Claim back =
            script.step(
                claim,
                Step.RECOVERED,
                claim.held(),
                (share, life) -> {
                  life.lostAt = null;
                  life.freeAt = null;
                });
        if (back.course().migration() != null && back.ready()) {
          MigrationDecider.finish(script, back);
        }
      }
    } else if (before.state() == Watch.State.FENCED
        && Objects.equals(beat.cleanAfter(), before.position())
        && tainted() == null) {
      enter(NodeChanged.Step.CLEARED, Watch.State.LIVE);
    }
    return stands();
  }

  private static void lose(Script script, List<String> nodes) {
    Watches watches = script.state().watches();
    for (String node : nodes) {
      NodeDecider one = new NodeDecider(script, node);
      one.enter(NodeChanged.Step.LOST, Watch.State.LOST);
      one.loseShares();
    }
    Brake brake = watches.brake();
    Instant from = script.now().minus(AT_ONCE);
    long recent =
        nodes.size()
            + watches.lost().stream()
                .filter(
                    lost ->
                        lost.since().isAfter(from)
                            && (brake == null || lost.position() > brake.version()))
                .count();
    if (!watches.isHalted()
        && recent >= ClusterSettings.massLoss(script.state().settings(), watches.watched())) {
      script.record(new ReclaimingSet(true, (int) recent, watches.watched()));
    }
  }

  private void loseShares() {
    for (Claim claim : claims()) {
      script.step(
          claim,
          Step.UNKNOWN,
          claim.held(),
          (share, life) -> {
            Long margin = state.inventory().policyOf(share.deviceClass()).selfStopSeconds();
            if (life.lostAt == null) {
              life.lostAt = script.now();
              life.freeAt = margin == null ? null : script.now().plusSeconds(margin);
            }
          });
    }
  }

  private Outcome fence(@Nullable Long taintedAt) {
    if (current().state() != Watch.State.FENCED) {
      record(
          NodeChanged.Step.FENCED,
          current().entering(Watch.State.FENCED, script.next(), taintedAt != null),
          taintedAt);
    }
    claims()
        .forEach(
            claim ->
                Endings.end(
                    script,
                    claim,
                    EndCause.FENCED,
                    "Node " + node + " was fenced.",
                    share -> true));
    script
        .pods()
        .onNode(node)
        .forEach(pod -> PodEndings.stop(script, pod, "Fenced", "Node " + node + " was fenced.", 0));
    dropOrphans();
    return stands();
  }

  private void dropOrphans() {
    state
        .watches()
        .orphansOn(node)
        .forEach(id -> script.record(new OrphanReported(node, id, false, null)));
  }

  private Outcome unfence() {
    Watch before = current();
    if (before.state() != Watch.State.FENCED) {
      return stands();
    }
    if (before.watched() || tainted() != null) {
      String why =
          tainted() != null
              ? "It has the out-of-service taint."
              : "Its driver must confirm that it is clean, by a heartbeat with cleanAfter: "
                  + before.position()
                  + ".";
      Refusal refusal = Refusal.of(Reason.STILL_FENCED, "Node " + node + " stays fenced. " + why);
      script.record(new DeletionRefused(Kind.NODE, node, refusal));
      return new Outcome.Refused(refusal);
    }
    enter(NodeChanged.Step.CLEARED, Watch.State.LIVE);
    return stands();
  }

  private Outcome drain(boolean drained) {
    if (current().draining() != drained) {
      record(
          drained ? NodeChanged.Step.DRAINED : NodeChanged.Step.UNDRAINED,
          current().drained(drained),
          null);
    }
    if (drained) {
      String detail = "Node " + node + " was drained.";
      // Pods first, so that their claims are theirs until they have stopped.
      script.pods().onNode(node).forEach(pod -> PodEndings.evict(script, pod, "Drained", detail));
      claims().stream()
          .filter(
              claim ->
                  script.pods().usersOf(claim).stream().noneMatch(pod -> node.equals(pod.node())))
          .forEach(claim -> Endings.end(script, claim, EndCause.DRAINED, detail));
    }
    return stands();
  }

  private void review() {
    Stored<?> tainted = tainted();
    Watch before = watch;
    if (tainted != null) {
      fence(tainted.version());
    } else if (before == null) {
      return;
    } else if (state.inventory().find(Kind.NODE, node) == null
        && claims().isEmpty()
        && state.pods().onNode(node).isEmpty()) {
      dropOrphans();
      script.record(new NodeChanged(NodeChanged.Step.FORGOTTEN, node, null, null));
    } else if (before.state() == Watch.State.LOST) {
      loseShares();
    } else if (before.byTaint() && !before.watched()) {
      // Nobody there could confirm anything, so the taint's removal is the operator's word.
      enter(NodeChanged.Step.CLEARED, Watch.State.LIVE);
    }
  }

  private static Decision setHalt(Script script, boolean halted) {
    Watches watches = script.state().watches();
    if (watches.isHalted() == halted) {
      return Decision.unchanged(new Outcome.ReclaimingStands(watches.brake(), false));
    }
    ReclaimingSet event = new ReclaimingSet(halted, 0, 0);
    return Decision.of(event, new Outcome.ReclaimingStands(event.toBrake(script.next()), true));
  }
}
