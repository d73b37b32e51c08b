package dev.shareledger.command.recovery;

import dev.shareledger.command.writer.Doorbells;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.TreeHead;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was published of a cluster, and is now neither in its log nor to be had from Kafka.
 *
 * @param from the first position that is lost, and so the number of events that are kept
 * @param to the last one; null if nothing says how far the log had come
 * @param after the time of the last event that is kept
 * @param forked whether the log also has other events than were published before {@code from}
 * @param strandedCount the lost events that Kafka has, but that do not follow on from the log
 * @param stranded the first of them
 */
record Loss(
    long from,
    @Nullable Long to,
    @Nullable Instant after,
    boolean forked,
    long strandedCount,
    List<Stranded> stranded) {
  private static final int MAX_LISTED = 1_000;

  /** The node is the one whose drivers it concerns, and the shares those that it names. */
  record Stranded(
      long position,
      Instant time,
      String type,
      @Nullable String subject,
      String actor,
      @Nullable String node,
      List<String> shares) {}

  static Loss of(Finding finding, @Nullable Instant after, Tail tail) {
    TreeHead kept = finding.head().tree();
    SignedCheckpoint goal = finding.goal();
    boolean forked = finding.verdict() == Finding.Verdict.FORKED;
    List<Stranded> listed = new ArrayList<>();
    long count = 0;
    for (long position = kept.size(); position < tail.end(); position++) {
      Tail.Piece piece =
          tail.at(position).stream()
              .filter(each -> each.isSealedUnder(tail.origin()))
              .findFirst()
              .orElse(null);
      if (piece != null) {
        forked |= position == kept.size() && !piece.follows(kept);
        if (count++ < MAX_LISTED) {
          listed.add(describe(piece.event()));
        }
      }
    }
    Long to = goal == null ? null : Long.valueOf(goal.checkpoint().size() - 1);
    return new Loss(kept.size(), to, after, forked, count, listed);
  }

  private static Stranded describe(RecordedEvent recorded) {
    Event event = recorded.event();
    Envelope envelope = recorded.envelope();
    return new Stranded(
        recorded.position(),
        envelope.stamp().time(),
        EventTypes.of(event),
        event.subject(),
        envelope.attribution().actor(),
        Doorbells.nodeOf(event),
        sharesOf(event));
  }

  private static List<String> sharesOf(Event event) {
    if (event instanceof ShareAllocated allocated) {
      return allocated.shares().stream().map(Share::id).toList();
    } else if (event instanceof ShareChanged changed) {
      return changed.shares().stream().map(ShareChanged.Change::id).toList();
    } else if (event instanceof AllocationEnded ended) {
      return ended.shares().stream().map(ShareReleased.Freed::id).toList();
    } else if (event instanceof ShareReleased released) {
      return released.shares().stream().map(ShareReleased.Freed::id).toList();
    }
    return event instanceof OrphanReported orphan ? List.of(orphan.shareId()) : List.of();
  }

  /** A sentence for people. */
  String describe() {
    String since = after == null ? "" : ", recorded after " + after + ",";
    String fork =
        "The log holds other events than were published, up to its position " + (from - 1) + ".";
    if (to == null) {
      return "The database has been restored, and Kafka has no checkpoint of this log. Any events from "
          + from
          + " on"
          + since
          + " are lost.";
    }
    if (to < from) {
      return fork;
    }
    String range =
        to == from
            ? "Event " + from + since + " is"
            : "Events " + from + " to " + to + since + " are";
    return range
        + " lost: published, but not in the database, and not to be had from Kafka."
        + (forked ? " " + fork : "");
  }
}
