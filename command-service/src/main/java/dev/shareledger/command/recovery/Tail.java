package dev.shareledger.command.recovery;

import dev.shareledger.command.witness.Seals;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.SealedHead;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What Kafka has of a cluster beyond its log's head, by position. A position may have several
 * records: repeats, forgeries, and events of a history that was given up.
 */
final class Tail implements AutoCloseable {
  // Bounds the indexes, which have twelve bytes for each position.
  private static final int MAX_EVENTS = 100_000_000;
  private static final int MAX_UNSEALED_AT_POSITION = 16;
  private static final long NONE = -1;

  /** A record, and whether a relay's MAC vouches for it. */
  record Piece(byte[] body, RecordedEvent event, boolean sealed) {
    boolean isLike(Piece other) {
      return Arrays.equals(body, other.body);
    }

    boolean isSealedUnder(String origin) {
      return sealed && event.envelope().origin().equals(origin);
    }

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
  private int @Nullable [] spine;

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
      position = Long.parseLong(String.valueOf(EventReader.attribute(record.value(), "sequence")));
    } catch (EventReader.UnreadableException | NumberFormatException e) {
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
    spine = null;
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

  /** A position's different records, those with a MAC first. */
  List<Piece> at(long position) {
    List<Piece> pieces = new ArrayList<>();
    for (long offset = position < end() ? latest[indexOf(position)] : NONE; offset != NONE; ) {
      ByteBuffer record = ByteBuffer.wrap(spool.at(offset));
      offset = record.getLong();
      Piece piece = read(record);
      if (piece != null && piece.sealed()) {
        pieces.removeIf(piece::isLike);
        pieces.add(0, piece);
      } else if (piece != null
          && pieces.size() < MAX_UNSEALED_AT_POSITION
          && pieces.stream().noneMatch(piece::isLike)) {
        pieces.add(piece);
      }
    }
    return pieces;
  }

  private int indexOf(long position) {
    return (int) (position - head.tree().size());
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

  /** The newest origin, which has had only one history. */
  String origin() {
    return goal == null ? head.cluster().origin() : goal.origin();
  }

  /** The record that follows a tree's last leaf; of several, the one that leads furthest. */
  @Nullable Piece after(TreeHead tree) {
    List<Piece> following = at(tree.size()).stream().filter(piece -> piece.follows(tree)).toList();
    if (following.size() < 2) {
      return following.isEmpty() ? null : following.get(0);
    }
    int wanted = spine()[indexOf(tree.size())];
    return following.stream()
        .filter(piece -> Hash.ofLeaf(piece.body()).hashCode() == wanted)
        .findFirst()
        .or(
            () ->
                following.stream()
                    .filter(piece -> leadsOn(tree.append(piece.body()).head()))
                    .findFirst())
        .orElse(following.get(0));
  }

  /**
   * The start of each leaf hash on the way back from the newest origin's events. It only guides a
   * choice that is proved afterwards, so four bytes are enough.
   */
  private int[] spine() {
    if (spine == null) {
      int[] found = new int[latest.length];
      Hash wanted = null;
      for (long position = end() - 1; position >= head.tree().size(); position--) {
        Hash leaf = wanted;
        wanted = null;
        for (Piece piece : at(position)) {
          if (Hash.ofLeaf(piece.body()).equals(leaf) || piece.isSealedUnder(origin())) {
            found[indexOf(position)] = Hash.ofLeaf(piece.body()).hashCode();
            wanted = piece.event().envelope().previous();
          }
        }
      }
      spine = found;
    }
    return spine;
  }

  private boolean leadsOn(TreeHead tree) {
    if (goal != null && tree.size() == goal.size()) {
      return tree.root().equals(goal.root());
    }
    return at(tree.size()).stream().anyMatch(piece -> piece.follows(tree));
  }

  /**
   * How long the log can be made, in whole commands that are proved: by the checkpoint's root, or
   * by a MAC on the last of them under the newest origin, since the chain then proves the rest.
   */
  long provedSize() {
    TreeHead tree = head.tree();
    long proved = tree.size();
    for (Piece piece = after(tree); piece != null; piece = after(tree)) {
      tree = tree.append(piece.body()).head();

      if (goal != null && tree.size() == goal.size()) {
        return tree.root().equals(goal.root()) ? tree.size() : proved;
      }
      if (piece.isSealedUnder(origin()) && piece.event().envelope().end() != null) {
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
