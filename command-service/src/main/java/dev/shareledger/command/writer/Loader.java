package dev.shareledger.command.writer;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.format.Snapshot;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.store.log.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;

/**
 * Rebuilds a cluster's state from its log, and proves that the log is the one that its head vouches
 * for.
 */
public final class Loader {
  private static final Logger LOG = LoggerFactory.getLogger(Loader.class);

  /** A cluster at its head, and how many events that took to replay. */
  record Loaded(LiveCluster cluster, long replayed) {}

  private Loader() {}

  /** The state at a head, for those who extend a log in the writer's place. */
  public static ClusterState stateAt(WriterStorage storage, SealedHead head) {
    return load(storage, head).cluster().state();
  }

  /**
   * Throws {@link IllegalStateException}, naming the event, if it does not follow from the state.
   */
  public static void apply(ClusterState state, RecordedEvent event) {
    try {
      state.apply(event.event(), event.envelope().stamp());
    } catch (RuntimeException e) {
      throw misfit(event.position(), e);
    }
  }

  private static IllegalStateException misfit(long position, RuntimeException cause) {
    // Axon wraps what a handler throws.
    String why = NestedExceptionUtils.getMostSpecificCause(cause).getMessage();
    return new IllegalStateException("event " + position + " cannot be applied: " + why, cause);
  }

  static Loaded load(WriterStorage storage, SealedHead head) {
    Snapshot snapshot = storage.snapshots().load(head.cluster()).orElse(null);
    if (snapshot != null) {
      try {
        LiveCluster cluster = new LiveCluster(head.cluster().name());
        cluster.restore(snapshot.image());
        return replay(storage.log(), head, cluster, snapshot.tree());
      } catch (DataAccessException e) {
        throw e;
      } catch (RuntimeException e) {
        LOG.warn("Ignoring the snapshot of cluster {}: {}", head.cluster().name(), e.getMessage());
      }
    }
    return replay(storage.log(), head, new LiveCluster(head.cluster().name()), TreeHead.EMPTY);
  }

  private static Loaded replay(EventLog log, SealedHead head, LiveCluster cluster, TreeHead start) {
    TreeHead tree = start;
    while (tree.size() < head.tree().size()) {
      List<RecordedEvent> page = new ArrayList<>();
      for (StoredEvent stored : log.page(head.cluster().id(), tree.size(), head.tree().size())) {
        RecordedEvent event = EventReader.CURRENT.read(stored.body());
        if (!Objects.equals(event.envelope().previous(), tree.lastLeaf())) {
          throw new IllegalStateException(
              "event "
                  + stored.position()
                  + " does not follow the one before it: one of them was edited");
        }
        tree = tree.append(stored.body()).head();
        page.add(event);
      }
      try {
        cluster.replay(page);
      } catch (RuntimeException e) {
        throw misfit(cluster.state().position() + 1, e);
      }
    }
    if (!tree.equals(head.tree())) {
      throw new IllegalStateException(
          "the events up to " + (tree.size() - 1) + " do not hash to the head: the log was edited");
    }
    return new Loaded(cluster, tree.size() - start.size());
  }
}
