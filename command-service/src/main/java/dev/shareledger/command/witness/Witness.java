package dev.shareledger.command.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.kafka.TopicScan;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

  /** Catches up with Kafka, also after a failure, and returns whether it could. */
  public synchronized boolean listen() {
    if (closed) {
      return false;
    }
    try {
      if (scan == null) {
        scan = new TopicScan(seals.topic().checkpoints());
      }
      scan.readOn(this::take);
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
      note(record.key(), SignedCheckpoint.parse(new String(record.value(), UTF_8)));
    }
  }

  /** Takes in a checkpoint that Kafka has acknowledged. */
  public void note(String cluster, SignedCheckpoint signed) {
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
