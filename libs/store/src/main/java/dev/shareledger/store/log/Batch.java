package dev.shareledger.store.log;

import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.Rows;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whole commands that commit together: their events, their keys, and the tree after them. */
public final class Batch {
  private final int cluster;
  private final long firstPosition;
  private final Rows events = eventRows();
  private final Rows keys = keyRows();
  private TreeHead tree;
  private long bytes;
  private @Nullable Instant dueAt;
  private boolean rescheduled;

  /** The first batch under a lease. */
  public Batch(Lease lease) {
    this(lease.cluster().id(), lease.tree(), lease.dueAt());
  }

  private Batch(int cluster, TreeHead before, @Nullable Instant dueAt) {
    this.cluster = cluster;
    this.firstPosition = before.size();
    this.tree = before;
    this.dueAt = dueAt;
  }

  static Rows eventRows() {
    return new Rows("int4", "int8", "int8", "bool", "bytea", "bytea");
  }

  static Rows keyRows() {
    return new Rows("int4", "bytea", "bytea", "int4", "int8", "int8", "bytea");
  }

  /** An empty batch to follow this one. */
  public Batch next() {
    return new Batch(cluster, tree, dueAt);
  }

  /** Says when the writer must be woken if this batch is its last; null for never. */
  public void schedule(@Nullable Instant due) {
    rescheduled |= !Objects.equals(dueAt, due);
    dueAt = due;
  }

  public void addEvent(Stamp stamp, boolean endsCommand, byte[] body) {
    if (stamp.position() != tree.size()) {
      throw new IllegalStateException(
          "event " + stamp.position() + " cannot follow " + tree.size() + " events");
    }
    TreeHead.Extension extension = tree.append(body);
    events.add(
        cluster,
        stamp.position(),
        Rows.micros(stamp.time()),
        endsCommand,
        extension.completed(),
        body);
    tree = extension.head();
    bytes += body.length;
  }

  public void addKey(Hash key, Hash request, Answer answer) {
    keys.add(
        cluster,
        key.toBytes(),
        request.toBytes(),
        answer.status(),
        answer.position(),
        answer.version(),
        answer.body());
    bytes += answer.body().length;
  }

  public TreeHead tree() {
    return tree;
  }

  public long bytes() {
    return bytes;
  }

  public int eventCount() {
    return events.size();
  }

  public boolean isEmpty() {
    return events.isEmpty() && keys.isEmpty() && !rescheduled;
  }

  @Nullable Instant dueAt() {
    return dueAt;
  }

  long firstPosition() {
    return firstPosition;
  }

  Rows events() {
    return events;
  }

  Rows keys() {
    return keys;
  }
}
