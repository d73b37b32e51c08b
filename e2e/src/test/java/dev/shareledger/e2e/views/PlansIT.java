package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.projection.views.AuditBatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A plan that is made while the views are nearly empty stays in use as they fill. */
class PlansIT {
  private static final int CLAIMS = 120;

  @Test
  void endingARowReadsNoOtherRows() throws SQLException {
    TestLedger ledger = TestLedger.shared();
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "1Ti")));
    expect(201, cluster.allocate("ml", claim("first", "1Gi")));
    long firstRelease = expect(200, cluster.release("ml", "first")).position();
    String slices =
        IntStream.range(0, CLAIMS)
            .mapToObj(i -> slice("n" + i, 1, sharedGpu("gpu-0", "1Gi")))
            .collect(Collectors.joining());
    expect(200, cluster.apply(slices));
    expect(200, cluster.apply(slices.replace("1Gi", "2Gi")));
    Together.run(CLAIMS, i -> expect(201, cluster.allocate("ml", claim("c" + i, "1Gi"))));
    Together.run(CLAIMS, i -> expect(200, cluster.release("ml", "c" + i)));
    List<byte[]> events = Tables.of(ledger.database(), cluster).eventsFrom(0);

    try (Connection connection = Infrastructure.shared().newDatabase().asOwner().getConnection()) {
      connection.setAutoCommit(false);
      JdbcTemplate sql = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
      sql.execute("set enable_seqscan = off; set plan_cache_mode = force_generic_plan");
      int view =
          sql.queryForObject(
              "insert into views.projections (cluster_id, name) values (1, 'audit') returning id",
              Integer.class);
      for (byte[] event : events) {
        AuditBatch batch = new AuditBatch();
        batch.add(EventReader.CURRENT.read(event));
        batch.write(sql, view);
        if (batch.lastPosition() == firstRelease) {
          sql.execute("analyze views.shares, views.holdings, views.slices");
        }
      }

      List<Map<String, Object>> reads =
          sql.queryForList(
              """
          select indexrelid::regclass::text as name, pg_stat_get_xact_tuples_returned(indexrelid) as entries
          from pg_stat_user_indexes where relname in ('shares', 'holdings', 'slices', 'objects', 'findings')
          """);
      assertThat(reads)
          .isNotEmpty()
          .allSatisfy(
              index ->
                  assertThat((Long) index.get("entries"))
                      .as("%s", index)
                      .isLessThanOrEqualTo(4L * CLAIMS));
    }
  }
}
