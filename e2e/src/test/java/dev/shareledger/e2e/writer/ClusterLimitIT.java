package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.TestLedger;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class ClusterLimitIT {
  @Test
  void theTenThousandthClusterIsTheLast() {
    try (TestLedger ledger = TestLedger.start(Map.of())) {
      JdbcClient sql = JdbcClient.create(ledger.database().asOwner());
      Api api = ledger.admin();
      String first = api.newCluster();
      // Head rows without events, as a crash just before a cluster's first commit leaves them.
      sql.sql(
              """
              insert into ledger.clusters (name, origin, tree, mac)
              select 'other-' || n, 'origin-' || n, '', '' from generate_series(1, 9998) n
              """)
          .update();

      expect(201, api.send("PUT", "/v1/clusters/last", "{}"));
      assertThat(
              expectProblem(422, "Invalid", api.send("PUT", "/v1/clusters/extra", "{}"))
                  .path("detail")
                  .asString())
          .contains("extra", "limit of 10000 clusters");
      expect(404, api.get("/v1/clusters/extra"));
      expect(200, api.send("PUT", "/v1/clusters/" + first, "{}"));
    }
  }
}
