package dev.shareledger.command.recovery;

import static java.util.Objects.requireNonNull;

import dev.shareledger.command.witness.Seals;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.kafka.TopicScan;
import dev.shareledger.store.log.Lease;
import dev.shareledger.store.log.SealedHead;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a log's tail back from Kafka, as far as it can be proved. */
final class Retrieval {
  private static final Logger LOG = LoggerFactory.getLogger(Retrieval.class);
  // An event is published after it was recorded, but two machines' clocks may disagree.
  private static final Duration SKEW = Duration.ofMinutes(10);

  /** A loss, and the state of things that it describes. */
  record Shortfall(Finding finding, Loss loss) {}

  private final WriterStorage storage;
  private final Seals seals;
  private final Witness witness;
  private final Counter recovered;

  Retrieval(WriterStorage storage, Seals seals, Witness witness, MeterRegistry meters) {
    this.storage = storage;
    this.seals = seals;
    this.witness = witness;
    recovered =
        Counter.builder("shareledger.recovery.events")
            .description("Events taken back from Kafka")
            .register(meters);
  }

  /** Returns what is still missing: null if nothing is, or if Kafka cannot be asked. */
  @Nullable Shortfall run(String cluster, Mending mending) {
    // A false alarm must not cost a writer its lease.
    if (Finding.examine(storage, witness, cluster).filter(this::fallsShort).isEmpty()) {
      return null;
    }
    Lease lease = mending.acquire(storage.leases(), cluster);
    Finding finding = Finding.examine(storage, witness, cluster).orElseThrow();
    if (!fallsShort(finding)) {
      return null;
    }
    SignedCheckpoint signed = finding.goal();
    Checkpoint goal = signed == null ? null : signed.checkpoint();
    try (Tail tail = new Tail(seals, lease.head(), goal)) {
      long proved =
          finding.verdict() == Finding.Verdict.FORKED
              ? 0
              : gather(tail, lease.head(), goal, mending);
      if (proved > lease.tree().size()) {
        graft(tail, lease, proved, mending);
        finding = Finding.examine(storage, witness, cluster).orElseThrow();
      }
      return fallsShort(finding)
          ? new Shortfall(finding, Loss.of(finding, lastTime(finding.head()), tail))
          : null;
    }
  }

  /** Also takes note of a log that is whole. */
  private boolean fallsShort(Finding finding) {
    if (finding.verdict() == Finding.Verdict.WHOLE) {
      storage.heads().settle(finding.found());
    }
    return finding.verdict() != Finding.Verdict.WHOLE
        && finding.verdict() != Finding.Verdict.UNASKED;
  }

  /** Reads the topic from about where the log ends, and all of it only if that is not enough. */
  private long gather(Tail tail, SealedHead head, @Nullable Checkpoint goal, Mending mending) {
    Instant last = lastTime(head);
    List<Instant> starts =
        last == null ? List.of(Instant.EPOCH) : List.of(last.minus(SKEW), Instant.EPOCH);
    long wanted = goal == null ? 0 : Math.max(0, goal.size() - head.tree().size());
    AtomicLong found = new AtomicLong();
    long proved = 0;
    for (Instant start : starts) {
      try (TopicScan scan = new TopicScan(seals.topic())) {
        // Reading counts as the first half of the work.
        scan.readSince(
            start,
            record -> mending.progress(found.addAndGet(tail.offer(record) ? 1 : 0) / 2, wanted));
      }
      proved = tail.provedSize();
      if (goal != null && proved >= goal.size()) {
        break;
      }
    }
    return proved;
  }

  private void graft(Tail tail, Lease lease, long size, Mending mending) {
    long from = lease.tree().size();
    Graft graft = new Graft(storage, lease, null);
    while (graft.tree().size() < size) {
      Tail.Piece piece = requireNonNull(tail.after(graft.tree()));
      graft.add(piece.body(), piece.event());
      mending.progress((size - from + graft.tree().size() - from) / 2, size - from);
    }
    graft.finish();
    recovered.increment((double) (size - from));
    LOG.warn(
        "Took events {} to {} of cluster {} back from Kafka",
        from,
        size - 1,
        lease.cluster().name());
    storage
        .actions()
        .add(
            lease.cluster().id(),
            "Recover",
            Map.of("from", Long.toString(from), "to", Long.toString(size - 1)),
            Attribution.LEDGER);
  }

  private @Nullable Instant lastTime(SealedHead head) {
    long size = head.tree().size();
    return size == 0 ? null : storage.log().timeOf(head.cluster().id(), size - 1);
  }
}
