package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.Rows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/** Commits batches, for as long as each lease's token stands. */
public final class LogAppender {
  // One statement, committed by the server itself: a writer that freezes holds no lock.
  private static final String APPEND =
      """
      with held as materialized (
        select g.*
        from unnest(?, ?, ?, ?, ?, ?, ?, ?) as g(id, token, before, origin, size, tree, mac, due), lateral (
          select from ledger.clusters c
          where c.id = g.id and c.owner_token = g.token::uuid and c.size = g.before
          for no key update %s
        ) locked
      ), heads as (
        update ledger.clusters c
        set (origin, size, tree, mac, due_at) = (
            select origin, size, tree, mac, ledger.from_micros(due) from held where held.id = c.id),
          lease_until = clock_timestamp() + ? * interval '1 ms'
        where c.id = any(array(select id from held))
        returning c.id
      ), events as (
        insert into ledger.events (cluster_id, position, recorded_at, ends_command, hashes, body)
        select cluster_id, position, ledger.from_micros(micros), ends_command, hashes, body
        from unnest(?, ?, ?, ?, ?, ?) as e(cluster_id, position, micros, ends_command, hashes, body)
        where cluster_id = any(array(select id from heads))
      ), keys as (
        insert into ledger.idempotency_keys (cluster_id, key_hash, request_hash, status, position, version, answer)
        select * from unnest(?, ?, ?, ?, ?, ?, ?) as k(cluster_id)
        where cluster_id = any(array(select id from heads))
      )
      select id from heads
      """;
  private static final String APPEND_WAITING = APPEND.formatted("");
  private static final String APPEND_UNLOCKED = APPEND.formatted("skip locked");
  private static final String CONFIRM =
      "select count(*) from ledger.clusters where id = ? and owner_token = ? and size = ?";

  /** A batch, and the lease that it was decided under. */
  public record Entry(Lease lease, Batch batch) {}

  private final JdbcTemplate sql;
  private final LedgerKeys keys;
  private final Duration leaseTerm;

  public LogAppender(DataSource database, LedgerKeys keys, Duration leaseTerm) {
    this.sql = new JdbcTemplate(database);
    this.keys = keys;
    this.leaseTerm = leaseTerm;
  }

  /**
   * Returns once the batch is durable and ownership is confirmed; an empty batch only confirms.
   *
   * @throws Lease.NotOwnerException if nothing was written because the lease has been taken
   * @throws DataAccessException if it is not known whether the batch was written
   */
  public void commit(Lease lease, Batch batch) {
    ClusterHead cluster = lease.cluster();
    boolean owned =
        batch.isEmpty()
            ? Integer.valueOf(1)
                .equals(
                    sql.queryForObject(
                        CONFIRM, Integer.class, cluster.id(), lease.token(), batch.firstPosition()))
            : !append(APPEND_WAITING, List.of(new Entry(lease, batch))).isEmpty();
    if (!owned) {
      throw new Lease.NotOwnerException(cluster.name());
    }
  }

  /**
   * Commits the batches of different clusters in one transaction, and returns the ids of those
   * clusters. It leaves out whole any whose lease has been taken or whose head is locked, so that
   * no cluster waits for another.
   *
   * @throws DataAccessException if it is not known whether the batches were written
   */
  public Set<Integer> commitTogether(List<Entry> entries) {
    if (entries.stream().mapToInt(entry -> entry.lease().cluster().id()).distinct().count()
        < entries.size()) {
      throw new IllegalArgumentException("two batches are of one cluster");
    }
    return append(APPEND_UNLOCKED, entries);
  }

  private Set<Integer> append(String statement, List<Entry> entries) {
    return Set.copyOf(
        sql.query(statement, prepared -> bind(prepared, entries), (row, n) -> row.getInt(1)));
  }

  private void bind(PreparedStatement statement, List<Entry> entries) throws SQLException {
    Rows heads = new Rows("int4", "text", "int8", "text", "int8", "bytea", "bytea", "int8");
    Rows events = Batch.eventRows();
    Rows answers = Batch.keyRows();
    for (Entry entry : entries) {
      addHead(heads, entry.lease(), entry.batch());
      events.addAll(entry.batch().events());
      answers.addAll(entry.batch().keys());
    }
    int next = heads.bind(statement, 1);
    statement.setLong(next, leaseTerm.toMillis());
    answers.bind(statement, events.bind(statement, next + 1));
  }

  private void addHead(Rows heads, Lease lease, Batch batch) {
    ClusterHead cluster = lease.cluster();
    long size = batch.tree().size();
    byte[] tree = batch.tree().toBytes();
    Instant dueAt = batch.dueAt();
    heads.add(
        cluster.id(),
        lease.token().toString(),
        batch.firstPosition(),
        cluster.origin(),
        size,
        tree,
        keys.sign(LedgerKeys.Purpose.HEAD, cluster.name(), cluster.origin(), size, tree),
        dueAt == null ? null : Rows.micros(dueAt));
  }
}
