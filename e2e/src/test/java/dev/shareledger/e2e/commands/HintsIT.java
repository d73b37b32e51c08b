package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Workloads.machine;
import static dev.shareledger.e2e.support.Workloads.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Workloads;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Who may do what about nominations and volumes, and what reports and metrics say of them. */
class HintsIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String PODS = "/namespaces/ml/pods";
  private static final String LIMIT = "/nodes/node-a/volume-limits/disk";
  private static final String VOLUME = "/nodes/node-a/attachments/disk/";

  private final Cluster admin =
      Cluster.with(LEDGER, machine("node-a", 4) + Workloads.priority("high", 77));
  private final Cluster nominator = admin.as(LEDGER, "nominator", "ml");

  private Reply nominate(Cluster caller, String pod, String body) {
    return caller.send("PUT", PODS + "/" + pod + "/nomination", body, "If-Match", "*");
  }

  @Test
  void aNominatorReadsOnlyThePodsThatWaitInItsNamespaces() {
    expect(201, admin.place("ml", pod("placed", 4)));
    Stream.of("ml", "other")
        .forEach(
            namespace ->
                expect(200, admin.send("POST", "/apply?namespace=" + namespace, pod("waits", 4))));

    assertThat(
            Stream.of("/pods", PODS, "/pods?phase=Pending")
                .map(path -> column(nominator.list(path), "/metadata/name")))
        .containsOnly(List.of("waits"));
    assertThat(admin.list("/pods?waiting=true")).hasSize(2);
    Stream.of(PODS + "/placed", "/namespaces/other/pods/waits")
        .forEach(path -> expect(403, nominator.get(path)));

    String body = "{node: node-b, decisionId: d1}";
    expectProblem(
        428,
        "PreconditionRequired",
        nominator.send("PUT", PODS + "/waits/nomination", body, "Idempotency-Key", "k"));
    Reply made =
        nominator.send(
            "PUT",
            PODS + "/waits/nomination",
            body,
            "Idempotency-Key",
            "k",
            "If-Match",
            expect(200, nominator.get(PODS + "/waits")).header("ETag"));
    assertThat(expect(200, made).json().at("/status/nominatedNodeName").asString())
        .isEqualTo("node-b");
    expect(200, admin.apply(machine("node-b", 4)));
    assertThat(expect(200, nominator.send("PUT", PODS + "/waits/nomination", body)).text())
        .contains("BoundThere")
        .doesNotContain("spec");
  }

  @Test
  void aVictimAndItsPreemptorAreNamedOnlyToThoseWhoMayReadThem() {
    expect(200, admin.heartbeat("node-a", 3_600));
    expect(201, admin.place("hidden", pod("secret", 4)));
    Cluster ml = admin.as(LEDGER, "platform", "ml");
    String urgent = pod("urgent", 4, "priorityClassName: high");

    assertThat(
            expect(202, admin.send("POST", PODS + "?queue=true&dryRun=true", urgent))
                .json()
                .at("/status/ledger/nomination/victims/0/name")
                .asString())
        .isEqualTo("secret");
    Reply queued = expect(202, ml.send("POST", PODS + "?queue=true", urgent));
    assertThat(
            queued.text()
                + ml.get(PODS + "/urgent").text()
                + ml.list("/pods")
                + admin.as(LEDGER, "auditor", "ml").audit("/events"))
        .contains("placedAt")
        .doesNotContain("secret", "hidden");
    assertThat(
            admin.as(LEDGER, "platform", "hidden").get("/namespaces/hidden/pods/secret").text()
                + admin.as(LEDGER, "auditor", "hidden").audit("/events"))
        .contains("PreemptionByScheduler", queued.json().at("/metadata/uid").asString())
        .doesNotContain("urgent");
  }

  @Test
  void theReportAndTheMetricsSetAlgorithmsBesidePodsWithoutANomination() {
    expect(201, admin.place("ml", pod("low", 4)));
    expect(
        202, admin.send("POST", PODS + "?queue=true", pod("urgent", 4, "priorityClassName: high")));
    expect(200, admin.send("POST", "/apply?namespace=ml", pod("hit", 4) + pod("missed", 4)));
    expect(200, nominate(admin, "hit", "{node: node-a, decisionId: d0, algorithmVersion: rival}"));
    expect(
        200,
        nominate(nominator, "hit", "{node: node-b, decisionId: d1, algorithmVersion: hints-v1}"));
    long before =
        expect(
                200,
                nominate(
                    nominator,
                    "missed",
                    "{node: node-a, decisionId: d2, algorithmVersion: hints-v1}"))
            .position();
    expect(
        412,
        nominator.send(
            "PUT",
            PODS + "/missed/nomination",
            "{node: node-a, decisionId: d3, algorithmVersion: hints-v1}",
            "If-Match",
            "\"0\""));
    expect(200, admin.apply(machine("node-b", 4) + machine("node-c", 4)));
    admin.get(PODS + "/hit");
    admin.audit("/events");

    List<JsonNode> report =
        List.copyOf(expect(200, admin.query("/nominations")).json().get("items").values());
    assertThat(report)
        .map(HintsIT::summary)
        .containsExactly(
            "77 (preemption) 1 1.0 0.0 0 1 1",
            "0 (none) 0 - - 0 1 -",
            "0 hints-v1 2 0.5 0.5 0 2 -",
            "0 rival 1 0.0 0.0 1 - -");
    assertThat(report.get(2).get("obstacles").toString()).isEqualTo("{\"insufficient cpu\":1}");
    assertThat(report.get(2).at("/secondsToFilter/max").asDouble()).isPositive();
    assertThat(admin.query("/nominations?fromPosition=" + (before + 1)).json().get("items"))
        .hasSize(1);
    assertThat(admin.as(LEDGER, "auditor", "other").query("/nominations").json().get("items"))
        .isEmpty();
    String tags = "{algorithm=\"hints-v1\",priority=\"0\"}";
    assertThat(
            Stream.of("made_total", "conflicts_total", "bound_seconds_count")
                .map(name -> LEDGER.metric("nominations_" + name + tags)))
        .containsExactly(2.0, 1.0, 2.0);
  }

  private static String summary(JsonNode row) {
    return Stream.of(
            "/priority",
            "/algorithm",
            "/nominations",
            "/hitRate",
            "/fallbackRate",
            "/conflicts",
            "/secondsToBind/count",
            "/secondsForVictimsToExit/count")
        .map(at -> row.at(at).asString("-"))
        .collect(Collectors.joining(" "));
  }

  @Test
  void aLimitBelowUseIsAFindingAndCanBeReadAsOfAnyMoment() {
    Cluster node = admin.asNode(LEDGER, "node-a");
    expect(403, admin.asNode(LEDGER, "node-b").send("PUT", VOLUME + "v", null));
    expect(200, node.send("PUT", LIMIT, "{count: 26, sequence: 1}"));
    long full =
        IntStream.range(0, 25)
            .mapToLong(i -> expect(200, node.send("PUT", VOLUME + "v" + i, null)).position())
            .max()
            .orElseThrow();
    expect(200, node.send("PUT", LIMIT, "{count: 24, sequence: 3}"));
    expectProblem(409, "Outdated", node.send("PUT", LIMIT, "{count: 26, sequence: 2}"));
    expectProblem(409, "VolumeLimitReached", node.send("PUT", VOLUME + "next", null));

    assertThat(column(admin.audit("/findings?node=node-a"), "/detail"))
        .containsExactly("The limit of disk on node-a is 24, but 25 volumes are in use: 1 over.");
    expect(200, node.send("DELETE", VOLUME + "v0", null));
    assertThat(admin.audit("/findings")).isEmpty();
    assertThat(
            Stream.of("", "&node=node-a&atPosition=" + full)
                .map(moment -> admin.audit("/capacity?of=volumes" + moment).get(0))
                .map(limit -> limit.get("attachments").size() + " of " + limit.get("limit")))
        .containsExactly("24 of 24", "25 of 26");
    assertThat(admin.audit("/events?node=node-a&type=attachment.granted")).hasSize(25);
    expect(403, admin.as(LEDGER, "auditor", "ml").query("/capacity?of=volumes&groupBy=tenant"));
  }

  @Test
  void aReportThatIsTooSoonIsToldWhenAndLeavesItsKeyFree() {
    expect(200, admin.send("PUT", "", "{settings: {volumeReportSeconds: '600'}}"));
    long position = expect(200, admin.send("PUT", LIMIT, "{count: 0, sequence: 1}")).position();
    Reply early = admin.send("PUT", LIMIT, "{count: 2, sequence: 2}", "Idempotency-Key", "k");
    expectProblem(429, "TooSoon", early);
    assertThat(Long.parseLong(early.header("Retry-After"))).isBetween(2L, 600L);
    assertThat(admin.position()).isEqualTo(position);

    expect(200, admin.apply(Workloads.disk("data")));
    expect(202, admin.send("POST", PODS + "?queue=true", pod("db", 1, Workloads.mounting("data"))));
    eventually(
        () ->
            assertThat(LEDGER.admin().get("/actuator/prometheus").text())
                .contains(
                    "shareledger_volume_limit_age_seconds{cluster=\""
                        + admin.name()
                        + "\",driver=\"disk\",node=\"node-a\"}"));
    assertThat(LEDGER.metric("pods_waiting_volumes")).isPositive();
    expect(200, admin.send("PUT", "", "{settings: {volumeReportSeconds: '0'}}"));
    expect(200, admin.send("PUT", LIMIT, "{count: 2, sequence: 2}", "Idempotency-Key", "k"));
    assertThat(admin.get(PODS + "/db").json().at("/spec/nodeName").asString()).isEqualTo("node-a");
  }

  @Test
  void aSimulatedDriverThatClaimsTooMuchFindsItsRealLimit(@TempDir Path home) {
    expect(
        200,
        admin.send(
            "POST",
            "/apply?namespace=ml",
            Stream.of("a", "b")
                .map(name -> Workloads.disk(name) + pod(name, 1, Workloads.mounting(name)))
                .collect(Collectors.joining())));
    Cli cli = new Cli(home, LEDGER, admin.name());

    assertThat(
            cli.out(
                "simulate-node node-a --lease 1h --until-idle --volume-limit disk=5 --volume-slots 1"))
        .containsSubsequence(
            "reported a limit of 5",
            "attached volume a",
            "failed to attach volume b: capacity",
            "reported a limit of 1")
        .contains("runs pod ml/a")
        .doesNotContain("runs pod ml/b");
    assertThat(cli.rows("volume-limits").get(1)).startsWith("node-a disk Current 1 1 1 2 1 1.0.0");
    cli.out("delete pod a -n ml");
    assertThat(cli.out("simulate-node node-a --lease 1h --until-idle"))
        .containsSubsequence(
            "stopped pod ml/a", "detached volume a", "attached volume b", "runs pod ml/b");
  }
}
