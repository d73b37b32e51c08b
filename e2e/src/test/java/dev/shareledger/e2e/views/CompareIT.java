package dev.shareledger.e2e.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CompareIT {
  private static final String IN_LIVE = " view_id = " + ViewRows.LIVE;

  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Ops.busyCluster(ledger);
  private final Tables tables = Tables.of(ledger.database(), cluster);
  private final Ops ops = new Ops(cluster);

  @Test
  void namesEachWrongValueAndChangesNothing() {
    long live = ViewRows.liveId(tables);
    tables.change(
        "update views.shares set tenant = 'other', reason = 'forged' where claim = 'b' and"
            + IN_LIVE);
    tables.change(
        "update views.holdings set amount = 1 where from_position = 5 and amount > 1 and"
            + IN_LIVE);
    tables.change(
        "update views.postings set term = 'claim:d' where term = 'claim:c' and" + IN_LIVE);

    JsonNode comparison = ops.compare();

    assertThat(comparison.get("differences").values())
        .map(
            each ->
                Stream.of(
                            "/kind",
                            "/table",
                            "/position",
                            each.has("column") ? "/column" : "/key/term")
                        .map(at -> each.at(at).asString())
                        .collect(Collectors.joining(" "))
                    + (each.has("column")
                        ? " "
                            + each.path("live").asString("null")
                            + " "
                            + each.path("log").asString("null")
                        : ""))
        .containsExactly(
            "Changed holdings 5 amount 1 10737418240",
            "Missing postings 7 claim:c",
            "Extra postings 7 claim:d",
            "Changed shares 6 tenant other ml",
            "Changed shares 6 reason forged null");
    assertThat(comparison.at("/differences/3/key").toString())
        .isEqualTo("{\"ordinal\":\"0\",\"from_position\":\"6\"}");
    assertThat(comparison.get("identical").asBoolean() || comparison.get("truncated").asBoolean())
        .isFalse();
    assertThat(ViewRows.liveId(tables)).isEqualTo(live);
    assertThat(
            tables.number("select count(*) from views.shares where tenant = 'other' and" + IN_LIVE))
        .isOne();
  }

  @Test
  void looksAtEveryTableAndStopsAtAHundredDifferences() {
    List<String> filled =
        ViewRows.of(tables).stream().map(row -> row.split(" ")[0]).distinct().toList();
    assertThat(filled).contains("shares", "holdings", "slices", "postings", "findings");
    filled.forEach(
        table ->
            tables.change(
                "delete from views."
                    + table
                    + " where ctid = (select min(ctid) from views."
                    + table
                    + " where"
                    + IN_LIVE
                    + ")"));

    assertThat(Cluster.column(ops.compare().get("differences"), "/table").stream().distinct())
        .isEqualTo(filled);

    tables.change(
        "insert into views.postings (view_id, term, last_position, positions) select "
            + ViewRows.LIVE
            + ", 'claim:x' || n, 1, '{1}' from generate_series(1, 300) n");
    JsonNode comparison = ops.compare();
    assertThat(comparison.get("differences")).hasSize(100);
    assertThat(comparison.get("truncated").asBoolean()).isTrue();
  }

  @Test
  void theStepsOfSharesAreComparedAndRebuilt() {
    Cluster lively = Ops.busyCluster(TestLedger.shared());
    Ops jobs = new Ops(lively);
    Tables own = Tables.of(TestLedger.shared().database(), lively);
    String id = lively.audit("/shares?claim=b").get(0).get("id").asString();
    Cluster.expect(
        200,
        lively.send(
            "POST",
            "/shares/" + id + "/status",
            "{\"state\": \"Enforced\", \"health\": \"Healthy\", \"limits\": {\"memory\": \"1Gi\"}}"));
    lively.release("ml", "b");
    List<JsonNode> releasing = lively.audit("/shares?state=Releasing");
    assertThat(releasing).hasSize(1);
    assertThat(jobs.compare().get("differences")).isEmpty();

    own.change("update views.steps set state = 'Enforced' where state = 'Releasing' and" + IN_LIVE);
    assertThat(Cluster.column(jobs.compare().get("differences"), "/table"))
        .containsExactly("steps");

    jobs.succeeded(jobs.start("/projections/audit/rebuild"));
    assertThat(lively.audit("/shares?state=Releasing")).isEqualTo(releasing);
  }

  @Test
  void theViewsOfPodsComeOutTheSameAgain() {
    Ops pods = new Ops(dev.shareledger.e2e.reports.PodPast.shared().cluster());
    Tables own = Tables.of(ledger.database(), pods.cluster());
    long live = ViewRows.liveId(own);
    List<JsonNode> usage = pods.cluster().audit("/usage?of=nodes&groupBy=pod&tenant=shop");

    assertThat(pods.compare().get("differences")).isEmpty();
    pods.succeeded(pods.start("/projections/audit/rebuild"));

    assertThat(ViewRows.liveId(own)).isNotEqualTo(live);
    assertThat(pods.cluster().audit("/usage?of=nodes&groupBy=pod&tenant=shop"))
        .hasSize(1)
        .isEqualTo(usage);
  }
}
