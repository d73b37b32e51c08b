package dev.shareledger.store.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.tree.LedgerKeys;
import java.util.Optional;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The addresses of the replicas that own clusters. */
public final class Replicas {
  /** Another replica, whose lease on a cluster still runs. */
  public record Peer(String name, String address) {}

  private final JdbcClient sql;
  private final LedgerKeys keys;
  private final String self;

  public Replicas(DataSource database, LedgerKeys keys, String self) {
    this.sql = JdbcClient.create(database);
    this.keys = keys;
    this.self = self;
  }

  /**
   * Call it now and then: a restored database may lack it, and names that are not renewed are
   * dropped.
   */
  public void announce(String address) {
    sql.sql(
            """
        with gone as (delete from ledger.replicas where name <> :name and seen_at < now() - interval '1 day')
        insert into ledger.replicas (name, address, mac) values (:name, :address, :mac)
        on conflict (name) do update set address = excluded.address, mac = excluded.mac, seen_at = now()
        """)
        .param("name", self)
        .param("address", address)
        .param("mac", keys.sign(LedgerKeys.Purpose.ADDRESS, "", self, 0, address.getBytes(UTF_8)))
        .update();
  }

  /** Empty if this replica or none owns the cluster, or if its owner has given no address. */
  public Optional<Peer> ownerOf(String cluster) {
    return sql.sql(
            """
        select r.name, r.address, r.mac from ledger.clusters c join ledger.replicas r on r.name = c.owner
        where c.name = ? and c.owner <> ? and c.lease_until > clock_timestamp() and r.address <> ''
        """)
        .params(cluster, self)
        .query(
            (row, n) ->
                Optional.of(new Peer(row.getString(1), row.getString(2)))
                    .filter(authentic(row.getBytes(3))))
        .optional()
        .flatMap(peer -> peer);
  }

  private Predicate<Peer> authentic(byte[] mac) {
    return peer ->
        keys.accepts(
            mac, LedgerKeys.Purpose.ADDRESS, "", peer.name(), 0, peer.address().getBytes(UTF_8));
  }
}
