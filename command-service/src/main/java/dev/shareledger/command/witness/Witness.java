package dev.shareledger.command.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.kafka.TopicScan;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows the newest checkpoint that Kafka has of each cluster. A checkpoint goes there before its
 * events do, so no event has been published that is beyond it.
 */
public final class Witness implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Witness.class);

  private final Seals seals;
  private final Map<String, SignedCheckpoint> newest = new ConcurrentHashMap<>();
  // What the topic itself has: each cluster's newest origin, and its last record if that is sealed.
  private final Map<String, String> recordedOrigins = new ConcurrentHashMap<>();
  private final Map<String, Checkpoint> lastRecords = new ConcurrentHashMap<>();
  private final Set<String> erased = ConcurrentHashMap.newKeySet();
  private @Nullable String topicId;
  private @Nullable TopicScan scan;
  private volatile boolean silent;
  private volatile boolean heard;
  private boolean closed;

  public Witness(Seals seals) {
    this.seals = seals;
  }

  /** Catches up with Kafka, and returns whether it could. Once it could not, it does not wait. */
  public boolean ask() {
    return !silent && askInTurn();
  }

  /** Whoever had the turn before may have found Kafka silent. */
  private synchronized boolean askInTurn() {
    return !silent && listen();
  }

  /**
   * Catches up with Kafka, also after a failure, and notes which checkpoints it has lost or will
   * lose: compaction keeps a cluster's last record, whatever that is.
   */
  public void review() {
    Map<String, SignedCheckpoint> acknowledged = all();
    if (listen()) {
      acknowledged.forEach(
          (cluster, signed) -> {
            Checkpoint last = lastRecords.get(cluster);
            if (last == null || Standing.isAhead(signed.checkpoint(), last.origin(), last.size())) {
              erased.add(cluster);
            }
          });
    }
  }

  /** Whether a cluster's newest checkpoint must be published again. */
  public boolean isErased(String cluster) {
    return erased.contains(cluster);
  }

  /** Whether Kafka itself, and not only this process's memory, knows how far a log has come. */
  public boolean vouchesFor(String cluster, String origin) {
    return origin.equals(recordedOrigins.get(cluster));
  }

  private synchronized boolean listen() {
    if (closed) {
      return false;
    }
    try {
      if (scan != null && !Objects.equals(scan.topicId(), topicId)) {
        disconnect();
      }
      if (scan == null) {
        scan = new TopicScan(seals.topic().checkpoints());
        String id = scan.topicId();
        if (!Objects.equals(id, topicId)) {
          recordedOrigins.clear();
          lastRecords.clear();
        }
        topicId = id;
      }
      if (topicId != null) {
        scan.readOn(this::take);
      }
      heard = true;
      silent = false;
    } catch (KafkaException e) {
      if (!silent && !Thread.currentThread().isInterrupted()) {
        LOG.warn("Cannot ask Kafka for checkpoints, so none is signed meanwhile: {}", e.toString());
      }
      silent = true;
      disconnect();
    }
    return !silent;
  }

  /** Whether what is known here was complete a moment ago. */
  public boolean isCurrent() {
    return heard ? !silent : ask();
  }

  public @Nullable SignedCheckpoint of(String cluster) {
    return newest.get(cluster);
  }

  public Map<String, SignedCheckpoint> all() {
    return Map.copyOf(newest);
  }

  private void take(ConsumerRecord<String, byte[]> record) {
    if (seals.isSealed(LedgerKeys.Purpose.CHECKPOINT, record)) {
      SignedCheckpoint signed = SignedCheckpoint.parse(new String(record.value(), UTF_8));
      remember(record.key(), signed);
      lastRecords.put(record.key(), signed.checkpoint());
      recordedOrigins.merge(
          record.key(),
          signed.checkpoint().origin(),
          BinaryOperator.maxBy(Comparator.comparing(Origins::rank)));
    } else if (record.key() != null) {
      lastRecords.remove(record.key());
    }
  }

  /** Takes in a checkpoint that Kafka has just acknowledged. */
  public void note(String cluster, SignedCheckpoint signed) {
    remember(cluster, signed);
    erased.remove(cluster);
  }

  private void remember(String cluster, SignedCheckpoint signed) {
    newest.merge(
        cluster,
        signed,
        (old, given) ->
            Standing.isAhead(
                    old.checkpoint(), given.checkpoint().origin(), given.checkpoint().size())
                ? old
                : given);
  }

  private void disconnect() {
    if (scan != null) {
      scan.close();
      scan = null;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    disconnect();
  }
}
