package dev.shareledger.projection.feed;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Proofs;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Reads the log without believing it. An event is handed on only if something else vouches for its
 * bytes: the next event's {@code prevhash}, or the cluster's head.
 */
public final class LogReader {
  private static final String CHANGED = "has been changed: ";

  private final JdbcClient sql;
  private final EventLog log;

  public LogReader(DataSource database) {
    sql = JdbcClient.create(database);
    log = new EventLog(database);
  }

  /** The tree in the cluster's head row; empty if there is none. */
  public TreeHead tree(int cluster) {
    return sql.sql("select size, tree from ledger.clusters where id = ? and size > 0")
        .param(cluster)
        .query((row, n) -> tree(row.getLong(1), row.getBytes(2)))
        .optional()
        .orElse(TreeHead.EMPTY);
  }

  private static TreeHead tree(long size, byte[] bytes) {
    try {
      return TreeHead.fromBytes(size, bytes);
    } catch (IllegalArgumentException e) {
      throw new StuckException(
          size - 1, "cannot be checked: the cluster's head has been changed", e);
    }
  }

  /**
   * About a page of whole commands, ending before any damage. Empty at the end of the log.
   *
   * @param previous the hash of the event before, if the caller has it
   * @throws StuckException if the first command is damaged
   */
  public List<Leaf> read(int cluster, long from, @Nullable Hash previous) {
    List<Leaf> leaves = new ArrayList<>();
    try {
      return readInto(leaves, cluster, from, previous);
    } catch (StuckException stuck) {
      List<Leaf> sound = Leaf.wholeCommands(Leaf.upTo(leaves, stuck.position() - 1));
      if (sound.isEmpty()) {
        throw stuck;
      }
      // With its successor damaged, only the head's tree can vouch for the last of them.
      Leaf last = sound.get(sound.size() - 1);
      if (!isStored(cluster, last.position(), last.hash())) {
        throw changed(last.position());
      }
      if (!isInTree(cluster, last)) {
        sound = Leaf.wholeCommands(sound.subList(0, sound.size() - 1));
      }
      if (sound.isEmpty()) {
        throw stuck;
      }
      return sound;
    }
  }

  private boolean isInTree(int cluster, Leaf leaf) {
    try {
      requireInTree(cluster, leaf);
      return true;
    } catch (StuckException unproved) {
      return false;
    }
  }

  private List<Leaf> readInto(List<Leaf> leaves, int cluster, long from, @Nullable Hash previous) {
    TreeHead tree = tree(cluster);
    while (from + leaves.size() < tree.size()) {
      for (StoredEvent stored : page(cluster, from + leaves.size(), tree.size())) {
        Leaf leaf = parse(cluster, stored);
        Hash expected = leaves.isEmpty() ? previous : leaves.get(leaves.size() - 1).hash();
        if (expected != null && !leaf.follows(expected)) {
          throw blame(cluster, leaf, leaves.isEmpty());
        }
        leaves.add(leaf);
      }
      List<Leaf> vouched = Leaf.wholeCommands(leaves.subList(0, leaves.size() - 1));
      if (from + leaves.size() < tree.size() && !vouched.isEmpty()) {
        return vouched;
      }
    }
    if (!leaves.isEmpty() && !leaves.get(leaves.size() - 1).hash().equals(tree.lastLeaf())) {
      throw new StuckException(
          tree.size() - 1, CHANGED + "it is not the event that the cluster's head ends with", null);
    }
    // A restore may have brought only the start of a command so far.
    return Leaf.wholeCommands(leaves);
  }

  private List<StoredEvent> page(int cluster, long from, long to) {
    try {
      return log.page(cluster, from, to);
    } catch (DamagedLogException e) {
      throw new StuckException(e);
    }
  }

  private Leaf parse(int cluster, StoredEvent stored) {
    long position = stored.position();
    Leaf leaf;
    try {
      leaf = Leaf.read(stored.body());
    } catch (EventReader.UnreadableException e) {
      throw isStored(cluster, position, Hash.ofLeaf(stored.body()))
          ? new StuckException(
              position, "cannot be read: " + requireNonNullElse(e.getCause(), e).getMessage(), e)
          : changed(position);
    }
    if (leaf.position() != position) {
      throw new StuckException(position, CHANGED + "its row holds event " + leaf.position(), null);
    }
    return leaf;
  }

  /** One of two neighbours is not as it was written; their rows' own hashes may tell which. */
  private StuckException blame(int cluster, Leaf later, boolean earlierIsTrusted) {
    long at = later.position();
    if (!isStored(cluster, at, later.hash())) {
      return changed(at);
    }
    return earlierIsTrusted
        ? new StuckException(
            at, "was not written after the event that the views have before it", null)
        : new StuckException(
            at - 1, CHANGED + "it is not the event that event " + at + " was written after", null);
  }

  private static StuckException changed(long position) {
    return new StuckException(
        position, CHANGED + "its bytes do not have the hash that is stored with them", null);
  }

  /** Whether a row of the log gives this as its leaf hash. */
  boolean isStored(int cluster, long position, Hash leaf) {
    return sql.sql(
            "select exists (select from ledger.events where cluster_id = ? and position = ? and substring(hashes for 32) = ?)")
        .params(cluster, position, leaf.toBytes())
        .query(Boolean.class)
        .single();
  }

  /** Whether the log goes on from an event with this hash, whatever that event's row now holds. */
  public boolean goesOnFrom(int cluster, long position, Hash leaf) {
    try {
      TreeHead tree = tree(cluster);
      if (position + 1 >= tree.size()) {
        return position + 1 == tree.size() && leaf.equals(tree.lastLeaf());
      }
      return parse(cluster, page(cluster, position + 1, position + 2).get(0)).follows(leaf);
    } catch (StuckException damaged) {
      return false;
    }
  }

  /** Whether the first event can be read, and has this short type. */
  public boolean beginsWith(int cluster, String type) {
    try {
      Leaf first = parse(cluster, page(cluster, 0, 1).get(0));
      return EventTypes.shortName(EventTypes.of(first.event().event())).equals(type);
    } catch (StuckException damaged) {
      return false;
    }
  }

  /**
   * Requires an event to be in the tree of the cluster's head. That vouches for the whole chain up
   * to it, even against someone who has rewritten a long run of rows.
   */
  public void requireInTree(int cluster, Leaf leaf) {
    TreeHead tree = tree(cluster);
    try {
      List<Hash> path = log.prover(cluster).inclusion(leaf.position(), tree.size());
      Checkpoint head = new Checkpoint("head", tree.size(), tree.root());
      if (!Proofs.includes(head, leaf.position(), leaf.hash(), path)) {
        throw new StuckException(
            leaf.position(),
            "is not in the tree of the cluster's head; it or an event near it has been changed",
            null);
      }
    } catch (DamagedLogException e) {
      throw new StuckException(e);
    }
  }
}
