package dev.shareledger.domain.command;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.Report;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something asked of a claim or share that has been granted. */
public sealed interface ShareCommand extends Command {
  /**
   * A driver's report.
   *
   * @param node the node that it says it comes from, if any
   * @param permitted the nodes that its sender may report for; null for all
   */
  record ReportShare(
      String shareId, Report report, @Nullable String node, @Nullable Set<String> permitted)
      implements ShareCommand {}

  /** Frees a share on an operator's word, and ends its allocation if that still stands. */
  record ForceRelease(String shareId, String reason) implements ShareCommand {}

  /**
   * Starts a claim's time to live again.
   *
   * @param ttlSeconds null for the same as before
   */
  record RenewClaim(
      String namespace, String name, Precondition precondition, @Nullable Long ttlSeconds)
      implements ShareCommand {}

  /** Changes the named amounts of the named requests' shares, in place. */
  record ResizeClaim(
      String namespace,
      String name,
      Precondition precondition,
      Map<String, Map<String, Quantity>> requests)
      implements ShareCommand {}

  /**
   * Allocates a claim a second time, at these amounts, to take the place of what it holds.
   *
   * @param node the only node to try, if any
   */
  record MigrateClaim(
      String namespace,
      String name,
      Precondition precondition,
      Map<String, Map<String, Quantity>> requests,
      @Nullable String node)
      implements ShareCommand {}

  /** Gives up a migration that has not finished. */
  record AbortMigration(String namespace, String name, Precondition precondition)
      implements ShareCommand {}

  /** The ledger's own: meets some of the deadlines that have come. */
  record MeetDeadlines() implements ShareCommand {}

  /** The ledger's own: works out again when taints will end these allocations. */
  record ReviewTaints(List<Long> grants) implements ShareCommand {}
}
