package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.allocation.PoolStatus;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.ClusterConfigured;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.value.Stamp;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides a command against a state, which it does not change. */
public final class Decider {
  public static final String AUTHORITY = ClusterInfo.AUTHORITY;

  private Decider() {}

  /** Takes any but a {@link MirrorCommand}, which is for {@link Intake}. */
  public static Decision decide(ClusterState state, Command command, Context context) {
    return state.mirrors() && !suitsAMirror(command)
        ? Decision.unchanged(
            new Outcome.Conflict(
                "Mirrored",
                "This cluster is a mirror, so Kubernetes decides. Make the change there, or ask for a dry run."))
        : rehearse(state, command, context);
  }

  /** These only follow from what was observed, or are about the ledger itself. */
  private static boolean suitsAMirror(Command command) {
    return command instanceof Command.CreateCluster
        || command instanceof Command.RecordAction
        || command instanceof VolumeCommand.ReviewLimits
        || command instanceof PodCommand.ReviewMounts;
  }

  /** What an authority would decide in this state. */
  public static Decision rehearse(ClusterState state, Command command, Context context) {
    if (command instanceof Command.CreateCluster create) {
      return createCluster(state, create, context);
    }
    if (state.info() == null) {
      return Decision.unchanged(new Outcome.NotFound("The cluster has not been created."));
    }
    if (command instanceof Command.AllocateClaim allocate) {
      return ClaimDecider.allocate(state, allocate, context);
    }
    if (command instanceof Command.ReleaseClaim release) {
      return ReleaseDecider.release(state, release, context);
    }
    if (command instanceof Command.ReleaseClaims release) {
      return ReleaseDecider.releaseAll(state, release, context);
    }
    if (command instanceof PodCommand ofPod) {
      return PodDecider.decide(state, ofPod, context);
    }
    if (command instanceof VolumeCommand ofVolumes) {
      return VolumeDecider.decide(new Script(state, context), ofVolumes);
    }
    if (command instanceof NodeCommand ofNode) {
      return NodeDecider.decide(new Script(state, context), ofNode);
    }
    if (command instanceof ShareCommand ofShare) {
      return ShareDecider.decide(state, ofShare, context);
    }
    if (command instanceof Command.ServeQueue serve) {
      return QueueDecider.serve(state, serve, context);
    }
    if (command instanceof Command.AllocateFromTemplate allocate) {
      return ClaimDecider.allocateFromTemplate(state, allocate, context);
    }
    if (command instanceof Command.AllocateClaims allocate) {
      return GroupDecider.allocate(state, allocate, context);
    }
    if (command instanceof Command.DropClaim drop) {
      return QueueDecider.drop(state, drop);
    }
    if (command instanceof Command.ApplyObjects apply) {
      return InventoryDecider.apply(state, apply, context);
    }
    if (command instanceof Command.DeleteObject delete) {
      return InventoryDecider.delete(state, delete, context);
    }
    if (command instanceof Command.SetFreeze freeze) {
      return FreezeDecider.decide(state, freeze, context);
    }
    if (command instanceof Command.RecordAction record) {
      return Decision.of(record.action(), new Outcome.Recorded());
    }
    throw new IllegalStateException("unhandled command: " + command);
  }

  /**
   * A claim as it stands: allocated, pending with the reason that it does not fit now, ended, or
   * not found.
   */
  public static Outcome inspect(
      ClusterState state, String namespace, String name, SelectorEngine selectors) {
    Claim claim = state.claims().find(namespace, name);
    if (claim != null) {
      Claim target = state.claims().targetOf(claim);
      return target == null
          ? new Outcome.Allocated(claim, false)
          : new Outcome.ClaimStands(claim, target, false);
    }
    PendingClaim pending = state.pending().find(namespace, name);
    if (pending != null) {
      return ClaimDecider.waiting(state, pending, selectors);
    }
    Claim ended = state.claims().findEnded(namespace, name);
    return ended == null
        ? new Outcome.NotFound(Gate.title(namespace, name) + " is not allocated.")
        : new Outcome.ClaimStands(ended, null, false);
  }

  /** The pools after a key, of one driver or name where that is given. */
  public static Page<PoolStatus> pools(
      ClusterState state,
      SelectorEngine selectors,
      @Nullable String driver,
      @Nullable String name,
      String after,
      int limit) {
    return PoolStatus.page(state.index(), selectors, driver, name, after, limit);
  }

  private static Decision createCluster(
      ClusterState state, Command.CreateCluster command, Context context) {
    ClusterInfo info = state.info();
    Outcome stale =
        info == null
            ? command.precondition().checkAbsent("The cluster")
            : command.precondition().check("The cluster", null, info.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    String mode = info != null ? info.mode() : requireNonNullElse(command.mode(), AUTHORITY);
    if (command.mode() != null && !command.mode().equals(mode)) {
      return Decision.unchanged(
          Outcome.invalid(
              "mode",
              "\""
                  + command.mode()
                  + "\" is not the cluster's mode, "
                  + mode
                  + ", which cannot change"));
    }
    Map<String, String> settings =
        requireNonNullElse(command.settings(), info == null ? Map.of() : info.settings());
    if (info != null && settings.equals(info.settings())) {
      return Decision.unchanged(new Outcome.ClusterReady(info, false));
    }
    Stamp stamp = state.next(context.now());
    ClusterInfo after =
        new ClusterInfo(
            mode, settings, info == null ? stamp.time() : info.createdAt(), stamp.position());
    return Decision.of(
        info == null ? new ClusterCreated(mode, settings) : new ClusterConfigured(settings),
        new Outcome.ClusterReady(after, info == null));
  }
}
