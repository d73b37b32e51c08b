package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.openapi.Contract;
import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What history and the reports say of pods. */
class PodsIT {
  private static final PodPast PAST = PodPast.shared();
  private static final Cluster CLUSTER = PAST.cluster();

  private static List<String> rows(Cluster asker, String path, String... pointers) {
    return asker.audit(path).stream()
        .map(
            row ->
                Stream.of(pointers)
                    .map(pointer -> row.at(pointer).asString("-"))
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  private static List<String> cpu(String query, String key) {
    String path = "/capacity?of=nodes&limit=1&" + query;
    List<String> rows =
        rows(
            CLUSTER,
            path,
            key,
            "/pods",
            "/capacity/cpu/total",
            "/capacity/cpu/allocated",
            "/capacity/cpu/awaited",
            "/capacity/cpu/free");
    Contract.check(Described.operation("listCapacity"), 200, CLUSTER.query(path));
    return rows;
  }

  private static List<String> types(String query) {
    return column(CLUSTER.audit("/events?" + query), "/type").stream()
        .map(type -> type.replaceAll("^dev.shareledger.|.v1$", ""))
        .toList();
  }

  @Test
  void capacityKeepsAllocatedAndAwaitedApart() {
    String deferred = "atPosition=" + PAST.at("deferred");
    assertThat(cpu(deferred, "/node"))
        .containsExactly("big 2 4 3 2 0", "big-2 1 8 500m 0 7500m", "node-a 0 - - - -");
    assertThat(cpu(deferred + "&node=big", "/node")).containsExactly("big 2 4 3 2 0");
    assertThat(cpu(deferred + "&groupBy=cluster", "/nodes"))
        .containsExactly("3 3 12 3500m 2 7500m");
    assertThat(cpu(deferred + "&groupBy=tenant", "/tenant"))
        .containsExactly("ml 2 - 2500m 0 -", "shop 1 - 1 2 -");
    assertThat(cpu("node=big&at=" + PAST.timeOf("accepted"), "/node"))
        .containsExactly("big 1 4 3 0 1");
    assertThat(
            rows(
                CLUSTER,
                "/capacity?of=nodes&node=big&target=50%25&" + deferred,
                "/capacity/memory/free",
                "/capacity/memory/headroom",
                "/capacity/pods/free"))
        .containsExactly("14Gi 6Gi 108");
  }

  @Test
  void aNodeThatHasGoneStillShowsWhatIsChargedThere() {
    assertThat(
            rows(
                CLUSTER,
                "/capacity?of=nodes&limit=1&atPosition=" + PAST.at("gone"),
                "/node",
                "/obstacle",
                "/capacity/cpu/total",
                "/capacity/cpu/allocated"))
        .contains("big-2 node 0 500m");
  }

  @Test
  void theReportsOfDevicesLeavePodsOut() {
    assertThat(
            rows(
                CLUSTER,
                "/capacity?groupBy=tenant&atPosition=" + PAST.at("gpu"),
                "/tenant",
                "/shares"))
        .containsExactly("ml 1");
    assertThat(CLUSTER.audit("/usage"))
        .singleElement()
        .satisfies(
            row -> assertThat(row.get("capacityHours").propertyNames()).containsExactly("memory"));
  }

  @Test
  void usageIsWhatWasGrantedAndNotWhatWasAwaited() {
    String path =
        "/usage?of=nodes&node=big&groupBy=pod,node,label:app,tenantLabel:team&from="
            + PAST.timeOf("placed")
            + "&to="
            + PAST.timeOf("completed");
    BigDecimal small = PAST.secondsBetween("placed", "accepted");
    BigDecimal large = PAST.secondsBetween("accepted", "completed");
    BigDecimal web = small.add(large.multiply(BigDecimal.valueOf(3)));
    BigDecimal batch = PAST.secondsBetween("placed", "room").multiply(BigDecimal.valueOf(2));
    BigDecimal all = small.add(large).multiply(BigDecimal.valueOf(4));

    assertThat(
            rows(
                CLUSTER,
                path + "&limit=1",
                "/tenant",
                "/pod",
                "/node",
                "/label:app",
                "/tenantLabel:team",
                "/deviceHours",
                "/capacitySeconds/cpu"))
        .containsExactly(
            "ml batch big batch - - " + plain(batch), "shop web big web sales - " + plain(web));
    JsonNode totals =
        Contract.check(Described.operation("getUsage"), 200, CLUSTER.query(path))
            .json()
            .get("totals");
    assertThat(column(totals, "/capacitySeconds/cpu"))
        .containsExactly(
            plain(all), plain(web.add(batch)), plain(all.subtract(web).subtract(batch)), "0");
  }

  @Test
  void usagePastAShrunkNodeIsOvercommitted() {
    JsonNode totals =
        expect(
                200,
                CLUSTER.query(
                    "/usage?of=nodes&node=big&from="
                        + PAST.timeOf("shrunk")
                        + "&to="
                        + PAST.timeOf("grown")))
            .json()
            .get("totals");
    BigDecimal seconds = PAST.secondsBetween("shrunk", "grown");

    assertThat(column(totals, "/capacitySeconds/cpu"))
        .containsExactly(
            plain(seconds.add(seconds)), plain(seconds.add(seconds)), "0", plain(seconds));
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      shrunk   | NodeOvercommit big - cpu 1
      grown    | ''
      mismatch | PodResizeMismatch big web - -;NodeOvercommit big - cpu 1
      cleared  | NodeOvercommit big - cpu 1
      timedOut | NodeOvercommit big - cpu 1;PodResizeTimedOut big web - -
      deleted  | ''
      gone     | NodeOvercommit big-2 - cpu 500m;NodeOvercommit big-2 - memory 1Gi;NodeOvercommit big-2 - pods 1
      """)
  void aFindingLastsAsLongAsItsFault(String moment, String expected) {
    String path = "/findings?atPosition=" + PAST.at(moment);
    assertThat(rows(CLUSTER, path, "/kind", "/node", "/pod", "/capacity", "/excess"))
        .containsExactlyInAnyOrder(expected.isEmpty() ? new String[0] : expected.split(";"));
    Contract.check(Described.operation("listFindings"), 200, CLUSTER.query(path));
  }

  @Test
  void aTenantSeesOnlyItsOwn() {
    Cluster shop = CLUSTER.as(TestLedger.shared(), "auditor", "shop");
    assertThat(rows(shop, "/findings?atPosition=" + PAST.at("mismatch"), "/kind"))
        .containsExactly("PodResizeMismatch");
    assertThat(
            rows(
                shop,
                "/capacity?of=nodes&groupBy=tenant&atPosition=" + PAST.at("deferred"),
                "/tenant"))
        .containsExactly("shop");
    assertThat(rows(shop, "/usage?of=nodes", "/tenant")).containsExactly("shop");
    assertThat(shop.query("/usage?of=nodes").json().has("totals")).isFalse();
    assertThat(shop.audit("/shares?pod=train")).isEmpty();
    expect(403, shop.query("/capacity?of=nodes"));
  }

  @ParameterizedTest
  @CsvSource({
    "capacity?of=nodes&class=gpu,class",
    "capacity?of=nodes&groupBy=pool,groupBy",
    "usage?pod=web,pod",
    "usage?groupBy=pod,groupBy",
    "usage?of=nodes&groupBy=claim,groupBy",
    "usage?of=nodes&driver=a,driver"
  })
  void whatGoesWithTheOtherKindIsRefused(String path, String field) {
    assertThat(expect(422, CLUSTER.query("/" + path)).json().at("/errors/0/field").asString())
        .isEqualTo(field);
  }

  @Test
  void eventsAreFoundByPodNodeClaimAndTenant() {
    assertThat(types("pod=web&tenant=shop"))
        .containsSubsequence(
            "pod.placed",
            "pod.reported",
            "pod.resize.deferred",
            "pod.resize.accepted",
            "pod.resize.completed",
            "pod.resize.failed",
            "pod.deleted");
    Contract.check(Described.operation("listEvents"), 200, CLUSTER.query("/events"));
    assertThat(types("pod=side")).contains("rollout.started", "rollout.changed");
    assertThat(types("pod=huge&node=big")).containsExactly("pod.refused");
    assertThat(types("node=big-2&tenant=shop")).isEmpty();
    assertThat(types("claim=card"))
        .containsSubsequence(
            "share.allocated", "pod.placed", "pod.deleted", "share.allocated", "pod.placed");
  }

  @Test
  void aPodHasTheSharesThatItWasPlacedWith() {
    List<String> both = column(CLUSTER.audit("/shares?claim=card"), "/id");
    assertThat(both).hasSize(2);
    Contract.check(Described.operation("listShares"), 200, CLUSTER.query("/shares?pod=train"));
    assertThat(column(CLUSTER.audit("/shares?pod=train"), "/id")).containsExactly(both.get(0));
    assertThat(column(CLUSTER.audit("/shares?pod=serve"), "/id")).containsExactly(both.get(1));
    assertThat(CLUSTER.audit("/shares?pod=train&shareId=" + both.get(1))).isEmpty();
    assertThat(CLUSTER.audit("/shares?pod=web")).isEmpty();
  }

  @Test
  void theVerbsShowThem(@TempDir Path home) {
    Cli cli = new Cli(home, TestLedger.shared(), CLUSTER.name());

    assertThat(cli.rows("capacity --of nodes --node big --at-position " + PAST.at("deferred")))
        .containsExactly(
            "NODE PODS CAPACITY TOTAL ALLOCATED AWAITED FREE",
            "big 2 cpu 4 3 2 0",
            "big 2 memory 16Gi 2Gi 0 14Gi",
            "big 2 pods 110 2 0 108");
    assertThat(
            cli.rows(
                "capacity --of nodes --group-by tenant -n shop --at-position "
                    + PAST.at("deferred")))
        .startsWith("TENANT PODS CAPACITY ALLOCATED AWAITED", "shop 1 cpu 1 2");
    assertThat(cli.rows("usage --of nodes --group-by pod --pod shop/web"))
        .hasSize(2)
        .startsWith("TENANT POD CPU-HOURS MEMORY-HOURS PODS-HOURS");
    assertThat(cli.out("usage --of nodes -o csv"))
        .contains(",usage,\"shop\",\"memory\",Gi,0.")
        .doesNotContain("devices");
    assertThat(cli.rows("findings -o name --pod pod/web --at-position " + PAST.at("mismatch")))
        .containsExactly("PodResizeMismatch/shop/web");
    assertThat(cli.out("history --pod shop/web --type pod.resize.completed"))
        .contains(
            "shop/web on big: generation 2; app cpu request 1 -> 3, cpu limit 1 -> 3; app has cpu limit 3, memory limit 1Gi, working set 700Mi, throttling 12s, 0 OOM kills, 0 restarts");
  }

  @Test
  void theirLogVerifiesAndReplays(@TempDir Path home) {
    Cli cli = new Cli(home, TestLedger.shared(), CLUSTER.name());
    eventually(
        () -> expect(200, CLUSTER.query("/checkpoint?atLeast=" + (PAST.events().size() - 1))));
    Path export = home.resolve("log.jsonl");
    cli.out("export " + export);

    JsonNode verdict = cli.json("verify");
    assertThat(verdict.get("notes").toString()).doesNotContain("charge");
    assertThat(verdict.at("/grantsMadeElsewhere").toString())
        .contains("pod:shop:web (observed) was given cpu of node big, which brought it to 5 of 4.");
    assertThat(
            cli.json("replay --export " + export + " --at-position " + PAST.at("gpu"))
                .get("shares"))
        .hasSize(1)
        .containsExactlyElementsOf(CLUSTER.audit("/shares?atPosition=" + PAST.at("gpu")));
  }
}
