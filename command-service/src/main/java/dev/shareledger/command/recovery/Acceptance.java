package dev.shareledger.command.recovery;

import dev.shareledger.command.witness.Origins;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.Lease;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets a log go on without its lost events, at an operator's word and under a new origin. */
record Acceptance(WriterStorage storage, Witness witness, Recoveries recoveries) {
  private static final String ACTION = "AcceptLoss";

  /**
   * What an operator has said.
   *
   * @param keep the size of the log as they saw it, so that the word covers no other loss
   */
  record Word(Attribution who, long keep, boolean freeze, boolean dryRun) {}

  /** The position is that of the event that records the word; a dry run has no origin. */
  record Result(String result, @Nullable String origin, long position) {}

  Result accept(String cluster, Word word) {
    Report report = recoveries.report(cluster);
    if (report.state() == LogState.WHOLE) {
      return repeated(cluster, word.keep());
    }
    Retrieval.Shortfall shortfall = recoveries.shortfall(cluster);
    if (shortfall == null) {
      throw new Problem(503, "Recovering", "It is not known yet what is lost. " + report.detail());
    }
    if (shortfall.loss().from() != word.keep()) {
      throw stale(
          "The log has " + shortfall.loss().from() + " events to keep, not " + word.keep() + ".");
    }
    if (word.dryRun()) {
      return new Result("accepted", null, word.keep() - 1);
    }
    Mending mending = recoveries.hold(cluster, LogState.RECOVERING);
    try {
      Lease lease = mending.acquire(storage.leases(), cluster);
      Finding finding = Finding.examine(storage, witness, cluster).orElseThrow();
      if (!finding.isLike(shortfall.finding())) {
        throw Problem.unavailable(
            "The log or Kafka has changed since the loss was found. Try again.");
      }
      Result result = append(lease, finding, word);
      recoveries.retry(cluster);
      return result;
    } finally {
      recoveries.release(cluster, mending);
    }
  }

  private Result append(Lease lease, Finding finding, Word word) {
    ClusterHead head = lease.cluster();
    SignedCheckpoint goal = finding.goal();
    String previous = goal == null ? head.origin() : goal.checkpoint().origin();
    String origin =
        Origins.after(storage.settings().origin(), head.name(), List.of(head.origin(), previous));
    Graft graft = new Graft(storage, lease, origin);
    List<Event> events = new ArrayList<>();
    if (head.size() == 0) {
      // A log begins with its cluster, and has no earlier origin of its own to change from.
      events.add(new ClusterCreated(Decider.AUTHORITY, Map.of()));
      events.add(
          new OperatorActed(
              ACTION,
              ServiceRole.COMMAND.user(),
              Instant.now(),
              Map.of("checkpoint", String.valueOf(goal))));
    } else {
      events.add(
          new OriginChanged(
              OriginChanged.Cause.LOSS_ACCEPTED,
              storage.log().read(head.id(), head.position()).envelope().origin(),
              goal == null ? null : goal.checkpoint().size(),
              Objects.toString(goal, null)));
    }
    long position = head.size() + events.size() - 1;
    if (word.freeze() && graft.state().freezes().find(null) == null) {
      events.add(new GrantsFrozen(null));
    }
    graft.record(word.who(), events);
    graft.finish();
    storage.heads().settle(finding.found());
    return new Result("accepted", origin, position);
  }

  /** The log itself shows whether this word has been taken already. */
  private Result repeated(String cluster, long keep) {
    ClusterHead head = storage.log().head(cluster).orElseThrow(() -> Problem.noCluster(cluster));
    long position = Math.max(keep, 1);
    if (position < head.size()) {
      RecordedEvent recorded = storage.log().read(head.id(), position);
      if (keep == 0
          ? recorded.event() instanceof OperatorActed acted && acted.action().equals(ACTION)
          : recorded.event() instanceof OriginChanged changed
              && changed.cause() == OriginChanged.Cause.LOSS_ACCEPTED) {
        return new Result("unchanged", recorded.envelope().origin(), position);
      }
    }
    throw stale("The log is whole, so there is no loss to accept.");
  }

  private static Problem stale(String detail) {
    return new Problem(412, "PreconditionFailed", detail);
  }
}
