package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.MirrorCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.FeedGap;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides the life of a feed: its start, its batches, its gaps and its end. */
final class FeedDecider {
  private static final int MAX_UNKNOWN_FIELDS = 64;

  private final Intake intake;
  private final ClusterState state;
  private final MirrorBook book;

  FeedDecider(Intake intake) {
    this.intake = intake;
    this.state = intake.state();
    this.book = state.mirrorBook();
  }

  private Feed feed() {
    return requireNonNull(intake.mirror().feed());
  }

  private void record(FeedChanged.Step step, Feed after) {
    intake.record(new FeedChanged(step, after, null));
  }

  private void open(FeedGap gap) {
    if (feed().gap() == null) {
      record(FeedChanged.Step.GAP_OPENED, feed().interrupted(gap));
    }
  }

  void noteSilence() {
    open(FeedGap.since(book.lastHeard(), FeedGap.Cause.SILENT));
  }

  Outcome start(MirrorCommand.StartFeed command, String id) {
    Feed old = intake.mirror().feed();
    Outcome barred = old == null ? null : barred(old, command);
    if (barred != null) {
      return barred;
    }
    if (state.info() == null) {
      intake.record(new ClusterCreated(ClusterInfo.MIRROR, Map.of()));
    }
    Feed.Source source = command.source();
    if (old != null) {
      open(FeedGap.since(book.lastHeard(), FeedGap.Cause.RESTARTED));
      old = feed();
      if (source.identity() == null && !command.replace()) {
        source =
            new Feed.Source(
                source.snapshot(), source.kubernetes(), old.source().identity(), source.missing());
      }
    }
    record(
        FeedChanged.Step.FEED_STARTED,
        new Feed(
            id,
            source,
            List.of(),
            ClusterSettings.skewSeconds(state.settings()),
            null,
            old == null ? null : old.gap(),
            old == null ? null : old.settled(),
            false));
    book.heard(intake.now());
    return new Outcome.Fed(feed(), intake.events(), List.of(), false);
  }

  private static @Nullable Outcome barred(Feed old, MirrorCommand.StartFeed command) {
    String known = old.source().identity();
    String given = command.source().identity();
    if (known != null && given != null && !known.equals(given) && !command.replace()) {
      return new Outcome.Conflict(
          "OtherKubernetes",
          "This cluster mirrors the Kubernetes whose kube-system has the UID "
              + known
              + ", not "
              + given
              + ". Use another cluster, or ask to replace that one.");
    }
    boolean watched = !old.source().snapshot() && old.gap() == null;
    return watched && command.source().snapshot()
        ? new Outcome.Conflict(
            "Watched",
            "A mirror is watching this cluster, and knows more than a snapshot can. Stop it first, or use another cluster.")
        : null;
  }

  Outcome take(MirrorCommand.Observe batch) {
    Feed known = intake.mirror().feed();
    if (known == null
        || known.id().isEmpty()
        || (known.ended() && known.id().equals(batch.feed()))) {
      return new Outcome.Stale("This feed is over. Start another, and list everything again.");
    } else if (!known.id().equals(batch.feed())) {
      return new Outcome.Conflict("Superseded", "Another mirror has taken this cluster over.");
    }
    if (batch.behind() != null) {
      fallBehind(batch.behind());
    }
    note(batch.unknownFields());
    Observer observer = new Observer(intake);
    batch.items().forEach(observer::observe);
    boolean more = batch.listed() != null && observer.sweep(batch.listed());
    if (batch.current() && !more) {
      catchUp();
    }
    if (batch.ended() && !more) {
      open(
          FeedGap.since(
              intake.now(),
              feed().source().snapshot() ? FeedGap.Cause.SNAPSHOT : FeedGap.Cause.STOPPED));
      record(FeedChanged.Step.FEED_ENDED, feed().end(intake.now()));
    }
    book.heard(intake.now());
    return new Outcome.Fed(feed(), intake.events(), observer.unreadable(), more);
  }

  /** The batch was made no earlier than the last was heard, however long it then took to arrive. */
  private void fallBehind(MirrorCommand.Behind behind) {
    Instant from = book.lastHeard().minus(behind.length());
    Instant created = requireNonNull(state.info()).createdAt();
    from = from.isBefore(created) ? created : from;
    FeedGap open = feed().gap();
    if (open == null) {
      open(new FeedGap(from, null, behind.cause(), behind.detail()));
    } else if (from.isBefore(open.from())) {
      record(
          FeedChanged.Step.FEED_NOTED,
          feed().interrupted(new FeedGap(from, null, open.cause(), open.detail())));
    }
  }

  private void note(Set<String> unknownFields) {
    Feed before = feed();
    List<String> fields =
        Stream.concat(before.unknownFields().stream(), unknownFields.stream().sorted())
            .distinct()
            .limit(MAX_UNKNOWN_FIELDS)
            .toList();
    Feed after = before.knowing(fields, ClusterSettings.skewSeconds(state.settings()));
    if (!after.equals(before)) {
      record(FeedChanged.Step.FEED_NOTED, after);
    }
  }

  private void catchUp() {
    FeedGap gap = feed().gap();
    Instant now = intake.now();
    if (gap != null) {
      intake.record(
          new FeedChanged(FeedChanged.Step.GAP_CLOSED, feed().current(now), gap.until(now)));
    } else if (feed().currentSince() == null) {
      record(FeedChanged.Step.FEED_SYNCED, feed().current(now));
    }
  }
}
