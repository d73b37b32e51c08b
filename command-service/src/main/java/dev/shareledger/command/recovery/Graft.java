package dev.shareledger.command.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.rest.Recall;
import dev.shareledger.command.writer.Loader;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.event.Event;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.EventWriter;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.format.Snapshot;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.Batch;
import dev.shareledger.store.log.IdempotencyKeys;
import dev.shareledger.store.log.Lease;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Extends a log in its writer's place, with events that are known to be its own. Each must follow
 * from the state, and each command gets its idempotency key back.
 */
final class Graft {
  private static final int BATCH_EVENTS = 2_000;
  private static final long BATCH_BYTES = 8L << 20;

  private final WriterStorage storage;
  private final ClusterState state;
  private final @Nullable String newOrigin;
  private final Instant keysSince;
  private final Recall recall = new Recall();
  private final Map<Hash, IdempotencyKeys.Use> keys = new HashMap<>();
  private Lease lease;
  private Batch batch;

  /** Without a new origin, the head takes that of its last event. */
  Graft(WriterStorage storage, Lease lease, @Nullable String newOrigin) {
    this.storage = storage;
    this.lease = lease;
    this.newOrigin = newOrigin;
    state = Loader.stateAt(storage, lease.head());
    batch = new Batch(lease);
    keysSince = Instant.now().minus(storage.settings().idempotencyRetention());
  }

  TreeHead tree() {
    return batch.tree();
  }

  ClusterState state() {
    return state;
  }

  void add(byte[] body, RecordedEvent event) {
    Envelope envelope = event.envelope();
    CommandEnd end = envelope.end();
    boolean recent = envelope.stamp().time().isAfter(keysSince);
    if (recent) {
      recall.note(event, state);
    }
    Loader.apply(state, event);
    batch.addEvent(envelope.stamp(), end != null, body);
    if (end == null) {
      return;
    }
    if (recent && end.keyHash() != null) {
      keys.put(
          end.keyHash(), new IdempotencyKeys.Use(end.requestHash(), recall.answer(event, state)));
    }
    recall.clear();
    lease = lease.under(requireNonNullElse(newOrigin, envelope.origin()));
    if (batch.eventCount() >= BATCH_EVENTS || batch.bytes() >= BATCH_BYTES) {
      commit();
    }
  }

  /** Adds one command of new events, under the new origin. */
  void record(Attribution who, List<Event> events) {
    String commandId = UUID.randomUUID().toString();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    for (int i = 0; i < events.size(); i++) {
      Envelope envelope =
          new Envelope(
              UUID.randomUUID().toString(),
              requireNonNull(newOrigin),
              lease.cluster().name(),
              state.next(now),
              who,
              commandId,
              tree().lastLeaf(),
              i == events.size() - 1
                  ? new CommandEnd(null, Hash.of(commandId.getBytes(UTF_8)))
                  : null);
      add(
          EventWriter.write(envelope, EventData.of(events.get(i))),
          new RecordedEvent(envelope, events.get(i)));
    }
  }

  /** Call this at a command's end. The snapshot spares the writer a second replay. */
  void finish() {
    commit();

    storage.snapshots().save(lease.cluster(), new Snapshot(state.image(), tree()));
  }

  private void commit() {
    if (!keys.isEmpty()) {
      storage.keys().forget(lease.cluster().id(), keys.keySet());
      keys.forEach((key, use) -> batch.addKey(key, use.request(), use.answer()));
      keys.clear();
    }
    batch.schedule(state.dueAfterChange());
    storage.appender().commit(lease, batch);
    batch = batch.next();
  }
}
