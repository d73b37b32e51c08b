package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.value.Stamp;
import java.util.Map;

/** Decides a command against a state, which it does not change. */
public final class Decider {
  public static final String AUTHORITY = "authority";

  private Decider() {}

  public static Decision decide(ClusterState state, Command command, Context context) {
    if (command instanceof Command.CreateCluster create) {
      return createCluster(state, create.precondition(), context);
    }
    if (state.info() == null) {
      return Decision.unchanged(new Outcome.NotFound("The cluster has not been created."));
    }
    if (command instanceof Command.AllocateClaim allocate) {
      return ClaimDecider.allocate(state, allocate, context);
    }
    if (command instanceof Command.ReleaseClaim release) {
      return ClaimDecider.release(state, release);
    }
    if (command instanceof Command.ApplyObjects apply) {
      return InventoryDecider.apply(state, apply, context);
    }
    if (command instanceof Command.DeleteObject delete) {
      return InventoryDecider.delete(state, delete);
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
   * A claim as it stands: allocated, pending with the reason that it does not fit now, or not
   * found.
   */
  public static Outcome inspect(
      ClusterState state, String namespace, String name, SelectorEngine selectors) {
    Claim claim = state.claims().find(namespace, name);
    return claim == null
        ? new Outcome.NotFound("Claim " + namespace + "/" + name + " is not allocated.")
        : new Outcome.Allocated(claim, false);
  }

  private static Decision createCluster(
      ClusterState state, Precondition precondition, Context context) {
    ClusterInfo info = state.info();
    Outcome stale =
        info == null
            ? precondition.checkAbsent("The cluster")
            : precondition.check("The cluster", null, info.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    if (info != null) {
      return Decision.unchanged(new Outcome.ClusterReady(info, false));
    }
    Stamp stamp = state.next(context.now());
    return Decision.of(
        new ClusterCreated(AUTHORITY, Map.of()),
        new Outcome.ClusterReady(
            new ClusterInfo(AUTHORITY, Map.of(), stamp.time(), stamp.position()), true));
  }
}
