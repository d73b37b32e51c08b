package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What the shared ledger's other tests could not live through. */
class LostViewsIT {
  private static final TestLedger LEDGER = TestLedger.start(Map.of());

  private final Cluster cluster = Ops.busyCluster(LEDGER);
  private final Tables tables = Tables.of(LEDGER.database(), cluster);
  private final Ops ops = new Ops(cluster);

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    LEDGER.close();
  }

  private Page page(String name) throws IOException {
    return new Page("runbooks/" + name + ".md", new Cli(folder, LEDGER, cluster.name()), folder);
  }

  @Test
  void aRebuildGoesOnWhereItWasAfterARestart() throws Exception {
    String id;
    long begun;
    try (AutoCloseable unused = ViewRows.holdSwaps(tables)) {
      id = ops.start("/projections/audit/rebuild");
      eventually(() -> assertThat(ops.job(id).path("error").asString("")).contains("held back"));
      begun =
          tables.number(
              "select id from views.projections where cluster_id = :cluster and not live");
      LEDGER.restart();
    }

    ops.succeeded(id);
    assertThat(ViewRows.liveId(tables)).isEqualTo(begun);
    // Only the job's own record may have come after its first pass.
    assertThat(Topics.counted(LEDGER, "shareledger_jobs_events_total")).isLessThanOrEqualTo(1);
  }

  @Test
  void viewsWhoseRowsAreDeletedComeBackIdentical() {
    List<String> before = ViewRows.of(tables);

    tables
        .sql()
        .sql(
            "truncate views.projections, views.tokens, views."
                + String.join(", views.", ViewRows.names(tables))
                + " restart identity")
        .update();

    eventually(() -> assertThat(ViewRows.of(tables)).isEqualTo(before));
  }

  @Test
  void theRunbookForWrongViewsMendsThemAndBringsTheSchemaBack() throws Exception {
    Page page = page("wrong-views");
    tables.change(
        "update views.shares set tenant = 'other' where claim = 'b' and view_id = "
            + ViewRows.LIVE);

    Cli.Outcome found = page.run("Find the differences");
    assertThat(found.exitCode()).isOne();
    assertThat(found.out())
        .contains("found 1 difference ")
        .containsPattern("Changed +shares +6 +\\S+ +tenant +other +ml");
    assertThat(page.out("Rebuild")).contains("rebuilt the views", "found no difference");

    ops.actions(3);
    List<String> rows = ViewRows.of(tables);
    List<String> schema = schema();
    eventually(() -> tables.sql().sql("drop schema views cascade").update());
    expectProblem(503, "Unavailable", cluster.query("/shares"));
    assertThat(page.take("If the schema is gone")).isEqualTo("./shareledger migrate\n");
    LEDGER.database().migrate();

    assertThat(schema()).isEqualTo(schema);
    eventually(() -> assertThat(ViewRows.of(tables)).isEqualTo(rows));
    assertThat(column(ops.send("GET", "/jobs", null).json().get("items"), "/kind"))
        .containsExactly("Compare", "Rebuild", "Compare");
    expect(200, cluster.release("ml", "b"));
    assertThat(column(cluster.audit("/shares"), "/state")).containsExactly("Released", "Released");
    assertThat(page.unread()).isEmpty();
  }

  /** Every column, index, function and grant of both schemas. */
  private List<String> schema() {
    return tables
        .sql()
        .sql(
            """
            select concat_ws(' ', attrelid::regclass, attname, atttypid::regtype, attstorage, attacl, relacl, pg_get_indexdef(attrelid))
            from pg_attribute join pg_class c on c.oid = attrelid where relnamespace::regnamespace::text in ('views', 'ledger') and attnum > 0
            union all select pg_get_functiondef(oid) from pg_proc where pronamespace::regnamespace::text in ('views', 'ledger')
            union all select nspacl::text from pg_namespace where nspname = 'views' order by 1
            """)
        .query(String.class)
        .list();
  }

  @Test
  void theRunbookForAStuckProjectionNamesTheEventAndGetsPastIt() throws Exception {
    Page page = page("stuck-projection");
    tables.change("delete from views.shares where claim = 'b' and view_id = " + ViewRows.LIVE);
    long release = expect(200, cluster.release("ml", "b")).position();
    eventually(
        () -> assertThat(cluster.projection().path("stuckAt").asLong(-1)).isEqualTo(release));

    Cli.Outcome status = page.run("Find the event");
    assertThat(status.exitCode()).isEqualTo(4);
    assertThat(status.out()).contains("stuck at " + release);
    assertThat(status.err())
        .contains(
            "event " + release + " (share.released) cannot be put in the views",
            "missing from the view");
    page.out("Rebuild");

    assertThat(page.out("Check")).contains("found no difference").doesNotContain("stuck");
    assertThat(column(cluster.audit("/shares"), "/state")).containsExactly("Released", "Released");
    assertThat(page.unread()).isEmpty();
  }

  @Test
  void theRunbookForALostTopicFillsItAgainAndNoRepeatChangesAView() throws Exception {
    Page page = page("lost-topic");
    eventually(
        () -> assertThat(Topics.read(LEDGER.topic(), cluster)).containsAll(Topics.stored(tables)));
    try (Admin kafka =
        Admin.create(Map.of("bootstrap.servers", Infrastructure.shared().kafkaBootstrap()))) {
      kafka.deleteTopics(List.of(LEDGER.topic())).all().get();
    }
    expect(200, cluster.release("ml", "b"));
    List<JsonNode> shares = cluster.audit("/shares");
    assertThat(column(shares, "/state")).containsExactly("Released", "Released");
    List<String> log = Topics.stored(tables);

    assertThat(page.out("Republish")).contains("published events 0 to " + (log.size() - 1));
    ops.succeeded(ops.start("/republish"));
    page.out("Or feed one consumer");

    List<String> records = Topics.read(LEDGER.topic(), cluster);
    assertThat(log).allMatch(event -> Collections.frequency(records, event) >= 2);
    assertThat(Topics.read("billing.replay", cluster))
        .startsWith(log.subList(2, log.size()).toArray(String[]::new));
    assertThat(page.out("Check")).contains("found no difference");
    assertThat(cluster.audit("/shares")).isEqualTo(shares);
    assertThat(page.unread()).isEmpty();
  }
}
