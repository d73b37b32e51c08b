package dev.shareledger.command.recovery;

import dev.shareledger.command.witness.Origins;
import dev.shareledger.command.witness.Seals;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.SealedHead;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What Kafka has of a cluster beyond its log's head, by position. A position may have several
 * records: repeats, forgeries, and events of a history that was given up.
 */
final class Tail implements AutoCloseable {
  // Bounds the index, which has eight bytes for each position.
  private static final int MAX_EVENTS = 100_000_000;
  private static final long NONE = -1;

  /** A record, and whether a relay's MAC vouches for it. */
  record Piece(byte[] body, RecordedEvent event, boolean sealed) {
    boolean follows(TreeHead tree) {
      return Objects.equals(event.envelope().previous(), tree.lastLeaf());
    }
  }

  private final Spool spool = new Spool();
  private final Seals seals;
  private final SealedHead head;
  private final @Nullable Checkpoint goal;
  // Each record in the spool begins with the offset of the one before it for the same position.
  private long[] latest = new long[0];

  Tail(Seals seals, SealedHead head, @Nullable Checkpoint goal) {
    this.seals = seals;
    this.head = head;
    this.goal = goal;
  }

  /** Keeps a record if it may belong to the tail, and returns whether its position is a new one. */
  boolean offer(ConsumerRecord<String, byte[]> record) {
    if (!head.cluster().name().equals(record.key()) || record.value() == null) {
      return false;
    }
    long position;
    try {
      position = EventReader.positionOf(record.value());
    } catch (EventReader.UnreadableException e) {
      return false;
    }
    boolean sealed = seals.isSealed(LedgerKeys.Purpose.EVENT, record);
    long index = position - head.tree().size();
    // Without a checkpoint, nothing could vouch for a record that has no MAC.
    if (index < 0 || index >= MAX_EVENTS || (goal == null ? !sealed : position >= goal.size())) {
      return false;
    }
    if (index >= latest.length) {
      int known = latest.length;
      latest = Arrays.copyOf(latest, (int) Math.min(MAX_EVENTS, Math.max(index + 1, 2L * known)));
      Arrays.fill(latest, known, latest.length, NONE);
    }
    long earlier = latest[(int) index];
    latest[(int) index] =
        spool.add(
            ByteBuffer.allocate(Long.BYTES + 1 + record.value().length)
                .putLong(earlier)
                .put((byte) (sealed ? 1 : 0))
                .put(record.value())
                .array());
    return earlier == NONE;
  }

  /** The position after the last one that may have a record. */
  long end() {
    return head.tree().size() + latest.length;
  }

  /** The likeliest of a position's records that pass a test: sealed first, then by origin. */
  @Nullable Piece best(long position, Predicate<Piece> test) {
    Comparator<Piece> order =
        Comparator.comparing(Piece::sealed)
            .thenComparing(piece -> Origins.rank(piece.event().envelope().origin()));
    Piece best = null;
    for (long offset = position < end() ? latest[(int) (position - head.tree().size())] : NONE;
        offset != NONE; ) {
      ByteBuffer record = ByteBuffer.wrap(spool.at(offset));
      offset = record.getLong();
      Piece piece = read(record);
      if (piece != null && test.test(piece) && (best == null || order.compare(piece, best) >= 0)) {
        best = piece;
      }
    }
    return best;
  }

  private static @Nullable Piece read(ByteBuffer record) {
    boolean sealed = record.get() == 1;
    byte[] body = new byte[record.remaining()];
    record.get(body);
    try {
      return new Piece(body, EventReader.CURRENT.read(body), sealed);
    } catch (EventReader.UnreadableException e) {
      // One of our own that cannot be read is not lost: it waits for a release that can.
      if (sealed) {
        throw e;
      }
      return null;
    }
  }

  /** The record that follows a tree's last leaf. Without a MAC, one that leads on is preferred. */
  @Nullable Piece after(TreeHead tree) {
    Piece first = best(tree.size(), piece -> piece.follows(tree));
    if (first == null || first.sealed()) {
      return first;
    }
    Piece leading =
        best(
            tree.size(), piece -> piece.follows(tree) && leadsOn(tree.append(piece.body()).head()));
    return leading == null ? first : leading;
  }

  private boolean leadsOn(TreeHead tree) {
    if (goal != null && tree.size() == goal.size()) {
      return tree.root().equals(goal.root());
    }
    return best(tree.size(), piece -> piece.follows(tree)) != null;
  }

  /**
   * How long the log can be made, in whole commands that are proved: by the checkpoint's root, or
   * by a MAC on the last of them under the newest origin, since the chain then proves the rest.
   */
  long provedSize() {
    String origin = goal == null ? head.cluster().origin() : goal.origin();
    TreeHead tree = head.tree();
    long proved = tree.size();
    for (Piece piece = after(tree); piece != null; piece = after(tree)) {
      tree = tree.append(piece.body()).head();
      Envelope envelope = piece.event().envelope();
      if (goal != null && tree.size() == goal.size()) {
        return tree.root().equals(goal.root()) ? tree.size() : proved;
      }
      if (piece.sealed() && envelope.end() != null && envelope.origin().equals(origin)) {
        proved = tree.size();
      }
    }
    return proved;
  }

  @Override
  public void close() {
    spool.close();
  }
}
