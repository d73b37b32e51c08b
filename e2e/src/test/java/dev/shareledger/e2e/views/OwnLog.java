package dev.shareledger.e2e.views;

import com.zaxxer.hikari.HikariDataSource;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestDatabase;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.projection.processor.Projections;
import dev.shareledger.store.DatabaseSettings;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.view.LiveView;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * A database with only the projections running on it, whose log a test writes, cuts and damages as
 * a restore or a superuser would.
 */
final class OwnLog implements AutoCloseable {
  static final String CLUSTER = "own";

  final TestDatabase database = Infrastructure.shared().newDatabase();
  final Tables tables = new Tables(JdbcClient.create(database.asOwner()), 1);
  final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  final HikariDataSource pool =
      new DatabaseSettings(database.url(), null, database.password(ServiceRole.PROJECTION), null)
          .open(ServiceRole.PROJECTION, 6, "");
  final Projections projections = new Projections(pool, "own", meters);

  OwnLog() {
    tables
        .sql()
        .sql("insert into ledger.clusters (name, origin, tree, mac) values (?, 'first', '', '')")
        .param(CLUSTER)
        .update();
  }

  /** Makes these the log, in one transaction. */
  void become(List<byte[]> events) {
    JdbcClient sql = tables.sql();
    TreeHead tree = TreeHead.EMPTY;
    List<byte[]> hashes = new ArrayList<>();
    for (byte[] event : events) {
      TreeHead.Extension longer = tree.append(event);
      hashes.add(longer.completed());
      tree = longer.head();
    }
    sql.sql(
            """
            with head as (update ledger.clusters set size = :size, tree = :tree),
              cut as (delete from ledger.events where position >= :size)
            insert into ledger.events select 1, n - 1, now(), true, hashes, body
            from unnest(:hashes::bytea[], :bodies::bytea[]) with ordinality e(hashes, body, n)
            on conflict (cluster_id, position) do update set hashes = excluded.hashes, body = excluded.body
            """)
        .param("size", tree.size())
        .param("tree", tree.toBytes())
        .param("hashes", hashes.toArray(byte[][]::new))
        .param("bodies", events.toArray(byte[][]::new))
        .update();
  }

  LiveView view() {
    return projections.view(CLUSTER).orElseThrow();
  }

  @Override
  public void close() {
    projections.close();
    pool.close();
  }
}
