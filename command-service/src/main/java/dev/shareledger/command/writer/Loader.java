package dev.shareledger.command.writer;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.format.Snapshot;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.Lease;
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
final class Loader {
  private static final Logger LOG = LoggerFactory.getLogger(Loader.class);

  /** A cluster at its head, and how many events that took to replay. */
  record Loaded(LiveCluster cluster, long replayed) {}

  private Loader() {}

  static Loaded load(WriterStorage storage, Lease lease) {
    Snapshot snapshot = storage.snapshots().load(lease.cluster()).orElse(null);
    if (snapshot != null) {
      try {
        LiveCluster cluster = new LiveCluster(lease.cluster().name());
        cluster.restore(snapshot.image());
        return replay(storage.log(), lease, cluster, snapshot.tree());
      } catch (DataAccessException e) {
        throw e;
      } catch (RuntimeException e) {
        LOG.warn("Ignoring the snapshot of cluster {}: {}", lease.cluster().name(), e.getMessage());
      }
    }
    return replay(storage.log(), lease, new LiveCluster(lease.cluster().name()), TreeHead.EMPTY);
  }

  private static Loaded replay(EventLog log, Lease lease, LiveCluster cluster, TreeHead start) {
    TreeHead tree = start;
    while (tree.size() < lease.tree().size()) {
      List<RecordedEvent> page = new ArrayList<>();
      for (StoredEvent stored : log.page(lease.cluster().id(), tree.size(), lease.tree().size())) {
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
        // Axon wraps what a handler throws.
        String why = NestedExceptionUtils.getMostSpecificCause(e).getMessage();
        throw new IllegalStateException(
            "event " + (cluster.state().position() + 1) + " cannot be applied: " + why, e);
      }
    }
    if (!tree.equals(lease.tree())) {
      throw new IllegalStateException(
          "the events up to " + (tree.size() - 1) + " do not hash to the head: the log was edited");
    }
    return new Loaded(cluster, tree.size() - start.size());
  }
}
