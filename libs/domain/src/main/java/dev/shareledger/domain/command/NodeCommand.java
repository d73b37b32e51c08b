package dev.shareledger.domain.command;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something asked of a node, or said by one. */
public sealed interface NodeCommand extends Command {
  /**
   * The node is alive.
   *
   * @param leaseSeconds null for the same as before
   * @param cleanAfter the position of a fence, since which the node has removed all that it held
   */
  record Heartbeat(String node, @Nullable Long leaseSeconds, @Nullable Long cleanAfter)
      implements NodeCommand {}

  /**
   * An operator's word that nothing runs on a node, or that one without a driver is clean again.
   */
  record SetFence(String node, boolean fenced) implements NodeCommand {}

  /** Closes a node and ends its allocations, or opens it again. */
  record SetDrain(String node, boolean drained) implements NodeCommand {}

  /** Halts or resumes the freeing of lost nodes' shares by the passing of time. */
  record SetHalt(boolean halted) implements NodeCommand {}

  /** The ledger's own: these nodes' leases have run out. */
  record LoseNodes(List<String> nodes) implements NodeCommand {}

  /** The ledger's own: follows up what has been applied, deleted or adopted on these nodes. */
  record ReviewNodes(List<String> nodes) implements NodeCommand {}
}
