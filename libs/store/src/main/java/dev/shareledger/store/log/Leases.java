package dev.shareledger.store.log;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.ledger.tree.TreeHead;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Collection;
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
        returning id, name, origin, size, tree, mac
        """)
        .params(replica, token, term.toMillis(), cluster, replica)
        .query((row, n) -> SealedHead.of(row, keys))
        .optional()
        .map(head -> new Lease(head.cluster(), token, head.tree()))
        .orElseThrow(() -> new Lease.NotOwnerException(cluster));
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
            (row, n) -> {
              OffsetDateTime until = row.getObject(2, OffsetDateTime.class);
              return new Owner(
                  row.getString(1), until == null ? null : until.toInstant(), row.getBoolean(3));
            })
        .single();
  }

  public String replica() {
    return replica;
  }

  public Duration term() {
    return term;
  }
}
