package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.HintTour;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Workloads;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.projection.views.AuditBatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The tables behind the reports, filled by hand in a transaction that is rolled back. */
class BatchesIT {
  // How a term's positions are parted into rows does depend on the batches.
  private static final String POSTINGS =
      "(select view_id, term, unnest(positions) from views.postings)";

  private Connection connection;
  private JdbcTemplate sql;

  @org.junit.jupiter.api.BeforeEach
  void begin() throws SQLException {
    connection = TestLedger.shared().database().asOwner().getConnection();
    connection.setAutoCommit(false);
    sql = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
  }

  @org.junit.jupiter.api.AfterEach
  void rollBack() throws SQLException {
    connection.rollback();
    connection.close();
  }

  private List<String> project(List<String> events, int batchSize) {
    int view =
        sql.queryForObject(
            "insert into views.projections (cluster_id, name, live) values (-1, 'test', false) returning id",
            Integer.class);
    for (int first = 0; first < events.size(); first += batchSize) {
      AuditBatch batch = new AuditBatch();
      events.stream()
          .skip(first)
          .limit(batchSize)
          .forEach(event -> batch.add(EventReader.CURRENT.read(event.getBytes(UTF_8))));
      batch.write(sql, view);
    }
    return Stream.of(
            "findings",
            "objects",
            "labels",
            "shares",
            "steps",
            "holdings",
            "slices",
            "nominations",
            POSTINGS)
        .flatMap(
            table ->
                sql
                    .queryForList(
                        "select (to_jsonb(t) - 'view_id')::text from "
                            + (table.equals(POSTINGS) ? "" : "views.")
                            + table
                            + " t where view_id = ? order by 1",
                        String.class,
                        view)
                    .stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("dev.shareledger.e2e.reports.Past#all")
  void rowsDoNotDependOnHowEventsAreCutIntoBatches(Past past) {
    List<String> events = past.moments().stream().map(moment -> moment.event().toString()).toList();

    assertThat(project(events, events.size()))
        .anyMatch(row -> row.contains("Overcommit"))
        .isEqualTo(project(events, 2))
        .isEqualTo(project(events, 23));
  }

  @Test
  void norDoThoseOfPods() {
    List<String> events = PodPast.shared().events().stream().map(Object::toString).toList();

    assertThat(project(events, events.size()))
        .anyMatch(row -> row.contains("NodeOvercommit"))
        .anyMatch(row -> row.contains("PodResizeTimedOut"))
        .isEqualTo(project(events, 1))
        .isEqualTo(project(events, 4));
  }

  @Test
  void norDoThoseOfNominationsAndVolumes() {
    Cluster cluster = Cluster.with(TestLedger.shared(), Workloads.machine("node-a", 4));
    HintTour.play(
        step ->
            cluster.send(
                step.method(),
                step.path(),
                step.body(),
                HintTour.headers(step.method(), step.path(), UUID.randomUUID().toString())));
    List<String> events = cluster.audit("/events").stream().map(Object::toString).toList();

    assertThat(project(events, events.size()))
        .anyMatch(row -> row.contains("DriverRollback"))
        .anyMatch(row -> row.contains("(preemption)"))
        .isEqualTo(project(events, 1))
        .isEqualTo(project(events, 4));
  }

  @Test
  void aChargeThatTheLedgerDidNotDecideCanBeTheCause() {
    Cluster cluster =
        Cluster.with(TestLedger.shared(), Manifests.fleet(Manifests.sharedGpu("gpu-0", "40Gi")));
    expect(201, cluster.allocate("ml", Manifests.claim("a", "30Gi")));
    expect(201, cluster.allocate("ml", Manifests.claim("b", "7Gi")));
    List<String> events =
        Tables.of(TestLedger.shared().database(), cluster).eventsFrom(0).stream()
            .map(
                body ->
                    new String(body, UTF_8)
                        .replace("\"7Gi\"", "\"17Gi\"")
                        .replace("\"decided\"", "\"adopted\""))
            .toList();

    assertThat(project(events, 1))
        .filteredOn(row -> row.contains("Overcommit"))
        .singleElement()
        .asString()
        .contains("47Gi is granted: 7Gi too much", "namespaces/ml/claims/b");
  }
}
