package dev.shareledger.store.log;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.Prover;
import dev.shareledger.ledger.tree.Hash;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Reads the committed log. Every service's role may. */
public final class EventLog {
  private static final int MAX_PAGE_EVENTS = 2_000;
  private static final int MAX_PAGE_BYTES = 8 * 1024 * 1024;

  // Sizes are summed without reading the bodies, so a page of large events costs what it returns.
  private static final String PAGE =
      """
      select position, body from (
        select position, body, sum(octet_length(body)) over (order by position) - octet_length(body) as before
        from ledger.events where cluster_id = ? and %s
      ) page where before < ? order by position
      """;
  private static final String RANGE = PAGE.formatted("position >= ? and position < ?");
  private static final String CHOSEN = PAGE.formatted("position = any(?)");

  private final JdbcClient sql;

  public EventLog(DataSource database) {
    sql = JdbcClient.create(database);
  }

  /** Empty if there is no such cluster. */
  public Optional<ClusterHead> head(String cluster) {
    return sql.sql(
            "select " + ClusterHead.COLUMNS + " from ledger.clusters where name = ? and size > 0")
        .param(cluster)
        .query((row, n) -> ClusterHead.of(row))
        .optional();
  }

  /** The clusters whose names follow {@code after}: all of them, or only those named. */
  public List<ClusterHead> heads(@Nullable Set<String> only, String after, int limit) {
    return sql.sql(
            "select "
                + ClusterHead.COLUMNS
                + " from ledger.clusters where size > 0 and name > ? and (? or name = any(?)) order by name limit ?")
        .params(
            after, only == null, only == null ? new String[0] : only.toArray(String[]::new), limit)
        .query((row, n) -> ClusterHead.of(row))
        .list();
  }

  /**
   * The first events of a range, as many as fit one page, and at least one.
   *
   * @param to exclusive; above {@code from}, and at most the log's size
   * @throws DamagedLogException if the log has a gap at the start of the range
   */
  public List<StoredEvent> page(int cluster, long from, long to) {
    List<StoredEvent> page =
        sql.sql(RANGE)
            .params(cluster, from, Math.min(to, from + MAX_PAGE_EVENTS), MAX_PAGE_BYTES)
            .query(EventLog::event)
            .list();
    int whole = 0;
    while (whole < page.size() && page.get(whole).position() == from + whole) {
      whole++;
    }
    if (whole == 0) {
      throw new DamagedLogException(from, "is missing from the log");
    }
    return page.subList(0, whole);
  }

  public RecordedEvent read(int cluster, long position) {
    return EventReader.CURRENT.read(page(cluster, position, position + 1).get(0).body());
  }

  /** The first of the chosen events, as many as fit one page. */
  public List<StoredEvent> at(int cluster, List<Long> positions) {
    return sql.sql(CHOSEN)
        .params(cluster, positions.toArray(Long[]::new), MAX_PAGE_BYTES)
        .query(EventLog::event)
        .list();
  }

  /** When an event was recorded, by its own word. */
  public Instant timeOf(int cluster, long position) {
    return read(cluster, position).envelope().stamp().time();
  }

  /** Makes proofs from the hashes that are stored with a cluster's events. */
  public Prover prover(int cluster) {
    return new Prover(new StoredTree(sql, cluster));
  }

  public Optional<Hash> leafHash(int cluster, long position) {
    return sql.sql(
            "select substring(hashes for 32) from ledger.events where cluster_id = ? and position = ?")
        .params(cluster, position)
        .query((row, n) -> Hash.fromBytes(row.getBytes(1)))
        .optional();
  }

  /** How many of the first {@code size} events were recorded before a time. */
  public long countBefore(int cluster, Instant time, long size) {
    return Timeline.countBefore(sql, cluster, time, size);
  }

  private static StoredEvent event(ResultSet row, int number) throws SQLException {
    return new StoredEvent(row.getLong(1), row.getBytes(2));
  }
}
