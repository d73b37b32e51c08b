package dev.shareledger.projection.feed;

import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.StoredEvent;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One cluster's events, in chunks of whole commands. Kafka is only a quick way to get them: a chunk
 * counts if it is a hash chain whose last leaf is the log's, and is read from the log otherwise.
 */
public final class ClusterFeed {
  private static final Logger LOG = LoggerFactory.getLogger(ClusterFeed.class);
  private static final int CHUNK_EVENTS = 2_000;
  private static final long UNREAD_NANOS = Duration.ofSeconds(5).toNanos();

  private final EventLog log;
  private final ClusterHead cluster;
  private final Inbox inbox = new Inbox();
  private final Counter fromKafka;
  private final Counter fromLog;
  private volatile long overdueSize;
  private volatile long readNanos = System.nanoTime();

  public ClusterFeed(EventLog log, ClusterHead cluster, MeterRegistry meters) {
    this.log = log;
    this.cluster = cluster;
    this.fromKafka = meters.counter("shareledger.projection.events", "source", "kafka");
    this.fromLog = meters.counter("shareledger.projection.events", "source", "database");
  }

  public void deliver(List<Leaf> leaves) {
    if (System.nanoTime() - readNanos < UNREAD_NANOS) {
      leaves.forEach(inbox::add);
    } else {
      // Another replica has this cluster's projection.
      inbox.dropFrom(0);
    }
  }

  /** Says that Kafka has had its time to deliver the first events of the log. */
  public void overdue(long size) {
    overdueSize = size;
  }

  /** The next chunk, or none for now. Throws if the log itself is damaged. */
  List<RecordedEvent> read(long from) {
    readNanos = System.nanoTime();
    List<Leaf> chunk = inbox.run(from, CHUNK_EVENTS);
    if (!chunk.isEmpty() && firstBreak(chunk) < 0) {
      fromKafka.increment(chunk.size());
    } else if (!chunk.isEmpty() || from < overdueSize || inbox.hasGapFrom(from)) {
      long size = log.head(cluster.name()).orElseThrow().size();
      if (!chunk.isEmpty()) {
        LOG.warn(
            "Kafka's copy of cluster {} is not the log's at or after event {}; reading the log",
            cluster.name(),
            from);
      }
      // What is ahead of the log is not from it.
      inbox.dropFrom(chunk.isEmpty() ? size : from);
      chunk = from < size ? readLog(from, size) : List.of();
      fromLog.increment(chunk.size());
    }
    return chunk.stream().map(Leaf::event).toList();
  }

  private List<Leaf> readLog(long from, long size) {
    List<Leaf> leaves = new ArrayList<>();
    while (Leaf.wholeCommands(leaves).isEmpty()) {
      for (StoredEvent stored : log.page(cluster.id(), from + leaves.size(), size)) {
        Leaf leaf = Leaf.read(stored.body());
        if (leaf.position() != stored.position()) {
          throw damagedAt(stored.position());
        }
        leaves.add(leaf);
      }
    }
    List<Leaf> chunk = Leaf.wholeCommands(leaves);
    long broken = firstBreak(chunk);
    if (broken >= 0) {
      throw damagedAt(broken);
    }
    return chunk;
  }

  private static IllegalStateException damagedAt(long position) {
    return new IllegalStateException("the log's hash chain breaks at event " + position);
  }

  /** The position where a chunk parts from the log's chain, or -1. */
  private long firstBreak(List<Leaf> chunk) {
    long first = chunk.get(0).position();
    Hash previous = first == 0 ? null : log.leafHash(cluster.id(), first - 1).orElse(null);
    for (Leaf leaf : chunk) {
      if (!leaf.follows(previous)) {
        return leaf.position();
      }
      previous = leaf.hash();
    }
    long last = first + chunk.size() - 1;
    return Objects.equals(log.leafHash(cluster.id(), last).orElse(null), previous) ? -1 : last;
  }
}
