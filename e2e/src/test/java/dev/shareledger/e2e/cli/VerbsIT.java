package dev.shareledger.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.awaitility.Awaitility.await;

import dev.shareledger.e2e.cli.Cli.Outcome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The verbs against the real services. No read waits: it must show the write before. */
class VerbsIT {
  private static final String ALLOCATE =
      "allocate scratch -n ml --class gpu --capacity memory=20Gi";

  private Cli cli;

  @BeforeEach
  void applyTheFleet(@TempDir Path home) {
    cli = new Cli(home);
    cli.out("apply -f examples/fleet.yaml");
  }

  @Test
  void aClusterIsCreatedOnce() {
    assertThat(cli.rows("create cluster by-verb")).containsExactly("cluster/by-verb created");
    assertThat(cli.rows("create cluster by-verb")).containsExactly("cluster/by-verb unchanged");
    assertThat(cli.rows("get clusters -o name")).contains("cluster/by-verb");
    assertThat(cli.rows("describe cluster by-verb")).contains("Mode: authority");
  }

  @Test
  void whatGetPrintsCanBeAppliedAndChangesNothing() {
    for (String kind : new String[] {"namespaces", "nodes", "deviceclasses", "resourceslices"}) {
      for (String format : new String[] {"yaml", "json"}) {
        assertThat(cli.reading(cli.out("get " + kind + " -o " + format)).rows("apply -f -"))
            .isNotEmpty()
            .allMatch(line -> line.endsWith(" unchanged"));
      }
    }
  }

  @Test
  void anInvalidObjectIsLocatedAndNothingIsApplied() {
    String nodes =
        """
        {apiVersion: v1, kind: Node, metadata: {name: fine}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: Not_Fine}}
        """;

    Outcome outcome = cli.reading(nodes).run("apply -f -");

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err())
        .startsWith("error: stdin:3")
        .contains("metadata.name", "Not_Fine")
        .hasLineCount(1);
    assertThat(cli.rows("get nodes -o name")).containsExactly("node/node-a", "node/node-b");
  }

  @Test
  void allocateNamesTheKindsThatItFoundInPlaceOfAClaim() {
    Outcome outcome = cli.reading("kind: resourceclaim").run("allocate -f -");

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("no ResourceClaim", "[resourceclaim]");
  }

  @Test
  void anObjectIsDescribedAndDeleted() {
    assertThat(cli.rows("describe slice node-b-gpus")).contains("driver: gpu.example.com");

    assertThat(cli.rows("delete slice/node-b-gpus"))
        .containsExactly("resourceslice/node-b-gpus deleted");

    assertThat(cli.run("get slice node-b-gpus").exitCode()).isOne();
    assertThat(cli.run("delete slice node-b-gpus").exitCode()).isOne();
    assertThat(cli.run("delete slice node-b-gpus --ignore-not-found"))
        .isEqualTo(new Outcome(0, "", ""));
  }

  @Test
  void aDryRunDecidesAndRecordsNothing() {
    String history = cli.out("history");

    assertThat(cli.rows(ALLOCATE + " --dry-run"))
        .startsWith("resourceclaim/scratch allocated on node-a (dry run)");
    cli.out("delete node node-b --dry-run");

    assertThat(cli.out("history")).isEqualTo(history);
  }

  @Test
  void capacityShowsNowAndThen() {
    String position = cli.json(ALLOCATE).at("/metadata/resourceVersion").asString();
    assertThat(cli.rows("capacity --group-by tenant --no-headers"))
        .containsExactly("ml 1 memory 20Gi");

    assertThat(cli.rows("release scratch -n ml")).containsExactly("resourceclaim/scratch released");

    assertThat(cli.rows("capacity --device GPU-a0 --no-headers"))
        .containsExactly("node-a gpu-0 true 0 memory 80Gi 0 80Gi 80Gi 0");
    assertThat(cli.rows("capacity --device GPU-a0 --no-headers --at-position " + position))
        .containsExactly("node-a gpu-0 true 1 memory 80Gi 20Gi 60Gi 60Gi 0");
  }

  @Test
  void aRepeatedKeyGetsTheFirstAnswerAndAllocatesNothing() {
    cli.out(ALLOCATE + " --idempotency-key once");
    cli.out("release scratch -n ml");

    assertThat(cli.out(ALLOCATE + " --idempotency-key once")).contains("(replayed)");
    assertThat(cli.out("get claims -A -o name")).isEmpty();
  }

  @Test
  void aStaleConditionFreesNothing() {
    cli.out(ALLOCATE);

    assertThat(cli.run("release scratch -n ml --uid other").exitCode()).isOne();
    assertThat(cli.run("release scratch -n ml --if-match 1").exitCode()).isOne();
    assertThat(cli.rows("get claims -A -o name")).containsExactly("resourceclaim/scratch");
  }

  @Test
  void aShareSaysWhoAskedForWhomAndWhy() {
    cli.signIn("--role platform -n ml --subject portal");
    cli.out(ALLOCATE + " --on-behalf-of team-a --reason", "night & day, née 100%");
    cli.signIn("--role auditor");

    String share = cli.out("get shares -o name").strip();

    assertThat(cli.rows("describe " + share))
        .contains("Actor: portal", "On behalf of: team-a", "Reason: night & day, née 100%");
    assertThat(cli.out("describe claim scratch -n ml")).contains("share.allocated", "portal");
  }

  @Test
  void aPlatformDescribesItsClaimWithoutTheHistoryThatItMayNotRead() {
    cli.signIn("--role platform -n ml");
    cli.out(ALLOCATE);

    Outcome outcome = cli.run("describe claim scratch -n ml");

    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.out()).contains("memory=20Gi").doesNotContain("Events");
    assertThat(outcome.err()).contains("may not read history");
  }

  @Test
  void aClaimIsFoundByEachNameThatIsPrintedForIt() {
    cli.out(ALLOCATE);
    cli.out(ALLOCATE.replace("-n ml", "-n research"));

    for (String claim : List.of("ml/scratch", "scratch -n ml", "resourceclaim/scratch -n ml")) {
      assertThat(cli.rows("history --no-headers --claim " + claim))
          .singleElement(STRING)
          .contains(" ml/scratch ");
      assertThat(cli.rows("get shares --no-headers --claim " + claim))
          .singleElement(STRING)
          .contains(" ml scratch ");
    }
    assertThat(cli.run("history --claim ml/scratch -n research").exitCode()).isEqualTo(2);
  }

  @Test
  void wideHistoryKeepsItsColumnsUnderTheirHeadings() {
    List<String> lines = cli.out("history -o wide").lines().toList();

    assertThat(lines.get(1).indexOf("cluster.created")).isEqualTo(lines.get(0).indexOf("EVENT"));
  }

  @Test
  void aTokenReachesNoOtherTenant() {
    cli.signIn("--role platform -n research");

    Outcome outcome = cli.run(ALLOCATE);

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("Forbidden");
  }

  @Test
  void statusShowsOwnerDatabaseRelayAndViews() {
    // On a busy machine the relay's first attempt can time out, and status rightly reports that.
    await()
        .atMost(Duration.ofMinutes(2))
        .untilAsserted(
            () -> {
              assertThat(cli.out("status"))
                  .contains("Owner:", "fsync on", "Relay:", "View ", "lag ");
              assertThat(cli.json("status").at("/healthy").asBoolean()).isTrue();
            });
  }

  @Test
  void aShortBenchmarkVerifiesItself() {
    Outcome outcome = cli.bench("--nodes 2 --clients 4 --warmup 0 --duration 2s -o json");

    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    JsonNode report = JsonMapper.shared().readTree(outcome.out());
    assertThat(report.at("/verified").asBoolean()).isTrue();
    assertThat(report.at("/acknowledgedCommands").asLong()).isGreaterThanOrEqualTo(8);
    assertThat(report.at("/database/fsync").asString()).isEqualTo("on");
  }

  @Test
  void aShortHeartbeatBenchmarkVerifiesItself() {
    Outcome outcome =
        cli.bench("heartbeats --nodes 4 --clients 2 --interval 1s --pairs 1 --warmup 0 -o json");

    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    JsonNode report = JsonMapper.shared().readTree(outcome.out());
    assertThat(report.at("/verified").asBoolean()).isTrue();
    assertThat(report.at("/costPercentOfPairs")).hasSize(1);
  }

  @Test
  void aShortHistoryBenchmarkVerifiesItself() {
    Outcome outcome = cli.bench("history --events 3000 --queries 20 --warmup 0 -o json");

    assertThat(outcome.exitCode()).as(outcome.err()).isZero();
    JsonNode report = JsonMapper.shared().readTree(outcome.out());
    assertThat(report.at("/verified").asBoolean()).isTrue();
    assertThat(report.at("/runs").findValuesAsString("events")).containsExactly("300", "3000");
  }
}
