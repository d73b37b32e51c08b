package dev.shareledger.command.relay;

import static java.util.Objects.requireNonNull;

import dev.shareledger.command.witness.Standing;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.store.log.StoredEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's way to Kafka: a head is signed, then its events follow page by page. Each page is
 * proved against that head first, so a row that was edited in the database is never published.
 */
final class Track {
  /** Events with their leaf hashes, and the tree that they make. */
  record Page(List<StoredEvent> events, List<Hash> leaves, TreeHead tree) {}

  private final EventLog log;
  private volatile SealedHead newest;
  private SealedHead target;
  private @Nullable SignedCheckpoint signed;
  private @Nullable TreeHead published;
  private volatile long publishedSize;

  private @Nullable Checkpoint served;

  Track(EventLog log, SealedHead head, long publishedSize) {
    this.log = log;
    this.newest = head;
    this.target = head;
    this.publishedSize = Math.min(publishedSize, head.tree().size());
  }

  void grow(SealedHead head) {
    if (head.tree().size() > newest.tree().size()) {
      newest = head;
    }
  }

  /** The head that is being published. It stays until it is reached, however the log grows. */
  SealedHead target() {
    if (signed == null) {
      target = newest;
    }
    return target;
  }

  boolean isOf(ClusterHead cluster) {
    return newest.cluster().id() == cluster.id()
        && newest.cluster().origin().equals(cluster.origin());
  }

  /** Whether this is what it has last served, so that nobody else has signed meanwhile. */
  boolean hasServed(@Nullable SignedCheckpoint checkpoint) {
    return checkpoint != null && checkpoint.checkpoint().equals(served);
  }

  boolean isDone() {
    return served != null && served.size() == newest.tree().size();
  }

  boolean isNew() {
    return served == null;
  }

  long publishedSize() {
    return publishedSize;
  }

  long lag() {
    return newest.tree().size() - publishedSize;
  }

  @Nullable SignedCheckpoint signed() {
    return signed;
  }

  void announced(SignedCheckpoint checkpoint) {
    signed = checkpoint;
  }

  /** Throws {@link IllegalStateException} if the rows are not those of the target. */
  Page nextPage() {
    SealedHead head = target();
    int cluster = head.cluster().id();
    TreeHead tree = published != null ? published : log.prover(cluster).head(publishedSize);
    if (tree.size() == head.tree().size()) {
      return new Page(List.of(), List.of(), head.tree());
    }
    List<StoredEvent> events = log.page(cluster, tree.size(), head.tree().size());
    List<Hash> leaves = new ArrayList<>();
    for (StoredEvent event : events) {
      tree = tree.append(event.body()).head();
      leaves.add(requireNonNull(tree.lastLeaf()));
    }
    Page page = new Page(events, leaves, tree);
    if (!Standing.holds(head, Checkpoint.of(head.cluster().origin(), tree), log)) {
      throw damage(cluster, page);
    }
    return page;
  }

  private IllegalStateException damage(int cluster, Page page) {
    for (int i = 0; i < page.events().size(); i++) {
      long position = page.events().get(i).position();
      if (!log.leafHash(cluster, position).equals(Optional.of(page.leaves().get(i)))) {
        return new DamagedLogException(position, "is not as it was written");
      }
    }
    return new IllegalStateException(
        "the events up to "
            + (page.tree().size() - 1)
            + " do not hash to the head: the log was edited");
  }

  /**
   * Takes note of a page that Kafka has acknowledged, and returns whether the target is reached.
   */
  boolean advance(Page page) {
    published = page.tree();
    publishedSize = page.tree().size();
    return publishedSize == target.tree().size();
  }

  void served() {
    served = target.checkpoint();
    signed = null;
  }
}
