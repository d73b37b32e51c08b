package dev.shareledger.projection.feed;

import dev.shareledger.store.log.ClusterHead;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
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

  // Longer than the pause between a busy relay's rounds.
  private static final long SILENT_NANOS = Duration.ofMillis(1_500).toNanos();

  private final LogReader log;
  private final ClusterHead cluster;
  private final Inbox inbox = new Inbox();
  private final Counter fromKafka;
  private final Counter fromLog;
  private volatile long overdueSize;
  private volatile long wanted;
  private volatile long deliveredNanos = System.nanoTime() - SILENT_NANOS;
  private volatile long readNanos = System.nanoTime();

  public ClusterFeed(LogReader log, ClusterHead cluster, MeterRegistry meters) {
    this.log = log;
    this.cluster = cluster;
    this.fromKafka = meters.counter("shareledger.projection.events", "source", "kafka");
    this.fromLog = meters.counter("shareledger.projection.events", "source", "database");
  }

  public void deliver(List<Leaf> leaves) {
    if (System.nanoTime() - readNanos < UNREAD_NANOS) {
      leaves.forEach(inbox::add);
      // A backlog from before an outage is no news to a view that has followed the log meanwhile.
      if (leaves.stream().anyMatch(leaf -> leaf.position() >= wanted)) {
        deliveredNanos = System.nanoTime();
      }
    } else {
      // Another replica has this cluster's projection.
      inbox.dropFrom(0);
    }
  }

  /**
   * Says that Kafka has had its time to deliver the first events of the log. It gets more while it
   * is delivering.
   */
  public void overdue(long size) {
    if (System.nanoTime() - deliveredNanos >= SILENT_NANOS) {
      overdueSize = size;
    }
  }

  /**
   * The next chunk, or none for now.
   *
   * @throws StuckException if the log itself is damaged there
   */
  List<Leaf> read(long from) {
    readNanos = System.nanoTime();
    wanted = from;
    List<Leaf> chunk = inbox.run(from, CHUNK_EVENTS);
    if (!chunk.isEmpty() && isTheLogs(chunk)) {
      fromKafka.increment(chunk.size());
    } else if (!chunk.isEmpty() || from < overdueSize || inbox.hasGapFrom(from)) {
      if (!chunk.isEmpty()) {
        LOG.warn(
            "Kafka's copy of cluster {} is not the log's at or after event {}; reading the log",
            cluster.name(),
            from);
      }
      // What is ahead of the log is not from it.
      inbox.dropFrom(chunk.isEmpty() ? log.tree(cluster.id()).size() : from);
      chunk = log.read(cluster.id(), from, null);
      fromLog.increment(chunk.size());
    }
    return chunk;
  }

  private boolean isTheLogs(List<Leaf> chunk) {
    for (int i = 1; i < chunk.size(); i++) {
      if (!chunk.get(i).follows(chunk.get(i - 1).hash())) {
        return false;
      }
    }
    Leaf last = chunk.get(chunk.size() - 1);
    return log.isStored(cluster.id(), last.position(), last.hash());
  }
}
