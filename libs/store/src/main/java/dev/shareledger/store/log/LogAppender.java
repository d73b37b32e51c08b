package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.Rows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Commits batches, for as long as the lease's token stands. */
public final class LogAppender {
  // One statement, committed by the server itself: a writer that freezes holds no lock.
  private static final String APPEND =
      """
      with head as (
        update ledger.clusters
        set origin = ?, size = ?, tree = ?, mac = ?, lease_until = clock_timestamp() + ? * interval '1 ms',
          due_at = ledger.from_micros(?)
        where id = ? and owner_token = ? and size = ?
        returning id
      ), events as (
        insert into ledger.events (cluster_id, position, recorded_at, ends_command, hashes, body)
        select head.id, position, ledger.from_micros(micros), ends_command, hashes, body
        from head, unnest(?, ?, ?, ?, ?) as e(position, micros, ends_command, hashes, body)
      ), keys as (
        insert into ledger.idempotency_keys (cluster_id, key_hash, request_hash, status, position, version, answer)
        select head.id, k.* from head, unnest(?, ?, ?, ?, ?, ?) as k
      )
      select count(*) from head
      """;
  private static final String CONFIRM =
      "select count(*) from ledger.clusters where id = ? and owner_token = ? and size = ?";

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
    Integer owned =
        batch.isEmpty()
            ? sql.queryForObject(
                CONFIRM, Integer.class, cluster.id(), lease.token(), batch.firstPosition())
            : sql.query(
                    APPEND, statement -> bind(statement, lease, batch), (row, n) -> row.getInt(1))
                .get(0);
    if (owned == null || owned != 1) {
      throw new Lease.NotOwnerException(cluster.name());
    }
  }

  private void bind(PreparedStatement statement, Lease lease, Batch batch) throws SQLException {
    ClusterHead cluster = lease.cluster();
    long size = batch.tree().size();
    byte[] tree = batch.tree().toBytes();
    statement.setString(1, cluster.origin());
    statement.setLong(2, size);
    statement.setBytes(3, tree);
    statement.setBytes(
        4, keys.sign(LedgerKeys.Purpose.HEAD, cluster.name(), cluster.origin(), size, tree));
    statement.setLong(5, leaseTerm.toMillis());
    Instant dueAt = batch.dueAt();
    statement.setObject(6, dueAt == null ? null : Rows.micros(dueAt), Types.BIGINT);
    statement.setInt(7, cluster.id());
    statement.setObject(8, lease.token());
    statement.setLong(9, batch.firstPosition());
    batch.keys().bind(statement, batch.events().bind(statement, 10));
  }
}
