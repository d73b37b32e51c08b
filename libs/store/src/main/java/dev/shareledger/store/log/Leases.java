package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.Rows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Creates head rows, and takes and keeps the leases on them. The database's clock times a lease.
 */
public final class Leases {
  public static final int MAX_CLUSTERS = 10_000;

  /** Who holds a cluster, or held it last. */
  public record Owner(@Nullable String replica, @Nullable Instant leaseUntil, boolean live) {}

  private final JdbcClient sql;
  private final LedgerKeys keys;
  private final String replica;
  private final Duration term;

  public Leases(DataSource database, LedgerKeys keys, String replica, Duration term) {
    this.sql = JdbcClient.create(database);
    this.keys = keys;
    this.replica = replica;
    this.term = term;
  }

  /**
   * Makes sure that a cluster has a head row, and returns its origin; empty if there are too many.
   */
  public Optional<String> prepare(String cluster, String origin) {
    byte[] tree = TreeHead.EMPTY.toBytes();
    sql.sql(
            """
        insert into ledger.clusters (name, origin, tree, mac)
        select ?, ?, ?, ? where (select count(*) from ledger.clusters) < ?
        on conflict (name) do nothing
        """)
        .params(
            cluster,
            origin,
            tree,
            keys.sign(LedgerKeys.Purpose.HEAD, cluster, origin, 0, tree),
            MAX_CLUSTERS)
        .update();
    return sql.sql("select origin from ledger.clusters where name = ?")
        .param(cluster)
        .query(String.class)
        .optional();
  }

  /**
   * Writes a new token. That waits for the row's lock, so any commit in doubt has ended before the
   * head is read, and one that has not begun will fail.
   *
   * @throws Lease.NotOwnerException while another replica's lease runs
   * @throws IllegalStateException if the head is not authentic
   */
  public Lease acquire(String cluster) {
    UUID token = UUID.randomUUID();
    return sql.sql(
            """
        update ledger.clusters set owner = ?, owner_token = ?, lease_until = clock_timestamp() + ? * interval '1 ms'
        where name = ? and (owner = ? or lease_until is null or lease_until < clock_timestamp())
        returning id, name, origin, size, tree, mac, due_at
        """)
        .params(replica, token, term.toMillis(), cluster, replica)
        .query(
            (row, n) -> {
              SealedHead head = SealedHead.of(row, keys);
              return new Lease(head.cluster(), token, head.tree(), timeOrNull(row, "due_at"));
            })
        .optional()
        .orElseThrow(() -> new Lease.NotOwnerException(cluster));
  }

  /**
   * The clusters whose writers have work of their own, among this replica's and nobody's. The last
   * owner is given a second's start: it has the state in memory, and the nodes' leases with it.
   */
  public List<String> due(Instant now) {
    return sql.sql(
            """
        select name from ledger.clusters
        where due_at <= ledger.from_micros(?) and (owner = ? or lease_until is null
              or (lease_until < now() and due_at <= ledger.from_micros(?) - interval '1 s'))
        order by due_at
        """)
        .params(Rows.micros(now), replica, Rows.micros(now))
        .query((row, n) -> row.getString(1))
        .list();
  }

  private static @Nullable Instant timeOrNull(ResultSet row, String column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  /**
   * Extends leases that are still held. A row that is locked is being renewed by its own commit.
   */
  public void renew(Collection<Lease> leases) {
    setTerm(leases, term.toMillis());
  }

  /** Lets another replica take over at once. */
  public void surrender(Collection<Lease> leases) {
    setTerm(leases, -1);
  }

  private void setTerm(Collection<Lease> leases, long millis) {
    if (!leases.isEmpty()) {
      sql.sql(
              """
          update ledger.clusters set lease_until = clock_timestamp() + ? * interval '1 ms'
          where id in (select id from ledger.clusters where owner_token = any(?::uuid[]) for no key update skip locked)
          """)
          .params(
              millis, leases.stream().map(lease -> lease.token().toString()).toArray(String[]::new))
          .update();
    }
  }

  public Owner ownerOf(int cluster) {
    return sql.sql(
            "select owner, lease_until, coalesce(lease_until > now(), false) from ledger.clusters where id = ?")
        .param(cluster)
        .query(
            (row, n) ->
                new Owner(row.getString(1), timeOrNull(row, "lease_until"), row.getBoolean(3)))
        .single();
  }

  public String replica() {
    return replica;
  }

  public Duration term() {
    return term;
  }
}
