package dev.shareledger.e2e.mirror;

import static dev.shareledger.e2e.mirror.Kube.FLEET;
import static dev.shareledger.e2e.support.Cluster.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.openapi.Contract;
import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.openapi.Operation;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotIT {
  private static final String[] WHOLE = {"--kinds", "pods,resourceclaims"};

  @TempDir Path home;
  private Mirrored mirrored;

  @BeforeEach
  void newCluster() {
    mirrored = new Mirrored(home);
  }

  @Test
  void showsWhoHoldsSharesAndWhoHasGpusFromADevicePlugin() {
    mirrored.load(FLEET + Kube.holder("train") + Kube.pluginUser("serve", 2));

    assertThat(mirrored.holders(""))
        .containsExactly("node-a gpu-0 whole ml train train", "node-a nvidia.com/gpu 2 ml serve -");
    assertThat(mirrored.holders("--pod ml/serve")).hasSize(1);
    assertThat(mirrored.findings()).isEmpty();
    assertThat(mirrored.cli.out("usage --of nodes --from", "1h ago"))
        .contains("NVIDIA.COM/GPU-HOURS");
    assertThat(mirrored.cli.run("holders").err())
        .startsWith("note: nothing is known of this cluster after its snapshot");
    assertThat(mirrored.cluster.audit("/events").toString())
        .contains(Kube.uid("train"), Kube.CREATED)
        .doesNotContain("hunter2");
  }

  @Test
  void twoClaimsOfOneExclusiveDeviceAreBothRecordedAndNamedInAFinding() {
    mirrored.load(FLEET + Kube.holder("first") + Kube.holder("second"));

    assertThat(mirrored.holders("")).hasSize(2);
    assertThat(mirrored.findings())
        .anySatisfy(finding -> assertThat(finding).contains("gpu-0", "ml/first", "ml/second"));
    assertThat(mirrored.cli.out("verify")).containsIgnoringCase("observed");
  }

  @Test
  void aDeletedClaimThatIsReservedForAPodThatIsGoneIsALeakWithItsAge() {
    Instant deleted = Instant.now().minus(Duration.ofHours(3)).truncatedTo(ChronoUnit.SECONDS);
    String successor = Kube.user("train", "").replace(Kube.uid("train"), Kube.uid("successor"));
    mirrored.load(FLEET + Kube.claim("train", "deletionTimestamp: '" + deleted + "'") + successor);

    assertThat(mirrored.cluster.audit("/findings"))
        .singleElement()
        .satisfies(
            leak -> {
              assertThat(leak.get("kind").asString()).isEqualTo("Leak");
              assertThat(leak.get("since").asString()).isEqualTo(deleted.toString());
              assertThat(leak.get("ageSeconds").asLong()).isGreaterThanOrEqualTo(3 * 3600);
            });
  }

  @Test
  void aDeviceHasItsHolderAsOfEachMoment() {
    mirrored.load(FLEET + Kube.holder("a"));
    Instant held = Instant.now();
    mirrored.load(FLEET, WHOLE);
    Instant free = Instant.now();
    mirrored.load(FLEET + Kube.holder("b"));

    assertThat(mirrored.holders("--at " + held)).containsExactly("node-a gpu-0 whole ml a a");
    assertThat(mirrored.holders("--at " + free)).isEmpty();
    assertThat(mirrored.holders("")).containsExactly("node-a gpu-0 whole ml b b");
  }

  @Test
  void whatIsStrandedStuckOrOverAPluginsCountIsFound() {
    String resizing =
        "phase: Running, conditions: [{type: PodResizePending, status: 'True', reason: Deferred, lastTransitionTime: '"
            + Kube.CREATED
            + "'}]";
    mirrored.load(
        FLEET
            + Kube.node("node-a", "Unknown")
            + Kube.holder("train")
            + Kube.pluginUser("serve", 3)
            + Kube.pod("grow", "", "cpu: 1", "nodeName: node-a", resizing));

    assertThat(column(mirrored.cluster.audit("/findings"), "/kind"))
        .containsExactlyInAnyOrder("Stranded", "Stranded", "NodeOvercommit", "ResizeStuck");
  }

  @Test
  void aSecondLoadRecordsOnlyWhatChangedAndANewUidIsANewObject() {
    mirrored.load(FLEET + Kube.holder("train"));
    mirrored.load(
        FLEET
            + Kube.holder("train")
                .replace("hunter2", "other")
                .replace("phase: Running", "phase: Running, podIP: 10.0.0.1, novelty: 1"));
    List<String> once = mirrored.history("tenant=ml");
    mirrored.load(FLEET + Kube.holder("train").replace(Kube.uid("claim train"), Kube.uid("again")));

    assertThat(once)
        .containsOnlyOnce("share.allocated", "pod.placed")
        .doesNotContain("pod.updated", "share.released");
    assertThat(mirrored.history("claim=train&tenant=ml"))
        .containsSubsequence("share.allocated", "share.released", "share.allocated");
  }

  @Test
  void decidingIsRefusedButExplainTellsWhyAPodIsPendingAndWhatItDidNotJudge() {
    String spread =
        "topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule}]";
    mirrored.load(
        FLEET
            + Kube.pluginUser("serve", 2)
            + Kube.pod("big", "", "nvidia.com/gpu: 1", "", "phase: Pending")
            + Kube.pod("spread", "", "cpu: 1", spread, "phase: Pending"));

    Cluster.expectProblem(
        409, "Mirrored", mirrored.cluster.allocate("ml", Manifests.claim("mine", "1Gi")));
    Cluster.expectProblem(409, "Mirrored", mirrored.cluster.apply(Manifests.node("node-b")));
    assertThat(mirrored.cli.out("explain -n ml --class gpu")).contains("would be allocated");
    assertThat(mirrored.cli.run("explain pod/big -n ml").out())
        .contains("is waiting", "nvidia.com/gpu");
    assertThat(mirrored.cli.run("explain pod/spread -n ml").out())
        .contains("it fits on node-a", "Not judged", "spec.topologySpreadConstraints");
  }

  @Test
  void anObjectThatCannotBeReadIsAFindingAndStopsNothing() {
    Cli.Outcome outcome =
        mirrored.load(
            FLEET
                + Kube.pod("odd", "", "cpu: lots", "nodeName: node-a", "")
                + Kube.pluginUser("serve", 1)
                + "---\n{apiVersion: longhorn.io/v1, kind: Node, metadata: {name: node-a}}");

    assertThat(outcome.err()).contains("Pod ml/odd", "left out: Node (longhorn.io/v1)");
    assertThat(mirrored.findings()).singleElement().asString().startsWith("Unreadable: Pod ml/odd");
    assertThat(mirrored.holders("")).hasSize(1);
  }

  @Test
  void everyFormOfAFileGivesTheSameObjects() throws IOException {
    String yaml = FLEET + Kube.holder("train");
    String json =
        "{\"apiVersion\": \"v1\", \"items\": " + Kube.asJson(yaml) + ", \"kind\": \"List\"}";
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
      out.write(json.getBytes(UTF_8));
    }
    mirrored.load(yaml);

    for (byte[] form :
        List.of(
            json.getBytes(UTF_8),
            zipped.toByteArray(),
            ("\uFEFF" + json).getBytes(StandardCharsets.UTF_16LE),
            ("\uFEFF" + yaml.replace("\n", "\r\n")).getBytes(UTF_8),
            String.join("\n", Kube.asJson(yaml)).getBytes(UTF_8))) {
      assertThat(mirrored.tryLoading(form).out()).contains("6 objects");
    }
    assertThat(mirrored.history(""))
        .filteredOn(type -> !type.matches("(feed|gap).*"))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | no object of a kind",
        "{\"items\": [{\"apiVersion\": \"v1\", \"kind\": \"Node\", \"metadata\": {\"name\": \"a\"}}, | line 1",
        "items: [{apiVersion: v1, kind: Node, metadata: {name: a}}] | cut short",
        "{apiVersion: v1, kind: Node} | metadata.name",
        "{metadata: {name: a}} | has no kind",
        "NAME   STATUS | expected an object"
      })
  void aDamagedFileChangesNothing(String file, String complaint) {
    Cli.Outcome outcome = mirrored.tryLoading(file.getBytes(UTF_8));

    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).contains(complaint);
    Cluster.expect(404, mirrored.cluster.get(""));
  }

  @Test
  void theSnapshotOfAnotherKubernetesIsRefusedUnlessItIsToReplaceThisOne() {
    String system =
        "---\n{apiVersion: v1, kind: Namespace, metadata: {name: kube-system, uid: %s}}";
    mirrored.load(FLEET + system.formatted(Kube.uid("one")));
    String other = FLEET + system.formatted(Kube.uid("two"));

    assertThat(mirrored.tryLoading(other.getBytes(UTF_8)).err())
        .contains("OtherKubernetes", "--replace");
    assertThat(mirrored.load(other, "--replace").out()).contains("mirrored");
  }

  @Test
  void theViewsOfAMirrorAreRebuiltFromItsLogAndItsSharesHaveEvidence() {
    mirrored.load(FLEET + Kube.holder("a") + Kube.holder("b") + Kube.pluginUser("serve", 3));
    mirrored.load(FLEET + Kube.claim("b", "") + Kube.pluginUser("serve", 3));
    List<String> findings = mirrored.findings();
    List<String> holders = mirrored.holders("");

    mirrored.cli.out("compare");
    mirrored.cli.out("rebuild --reason test");

    assertThat(mirrored.findings()).isEqualTo(findings).hasSize(2);
    assertThat(mirrored.holders("")).isEqualTo(holders).hasSize(2);
    String share = mirrored.cli.out("holders --claim ml/b -o name").strip();
    assertThat(mirrored.cli.out("evidence --share " + share)).contains(share);
  }

  @Test
  void everyReadOfAMirrorAndItsFeedAreAnsweredAsDescribed() {
    mirrored.load(
        FLEET
            + Kube.holder("a")
            + Kube.claim("b", "")
            + Kube.pluginUser("serve", 1)
            + Kube.pod("odd", "", "cpu: lots", "", "")
            + Kube.pod(
                "waits", "", "cpu: 1", "schedulingGates: [{name: later}]", "phase: Pending"));
    mirrored.cluster.audit("/gaps");

    for (String id :
        List.of(
            "listEvents",
            "listShares",
            "listHolders",
            "listGaps",
            "listFindings",
            "listCapacity",
            "getUsage",
            "diff",
            "reportNominations",
            "listAllPods",
            "listAllClaims",
            "getCluster")) {
      Operation operation = Described.operation(id);
      String query = id.equals("diff") ? "?fromPosition=0" : "";
      Contract.check(
          operation,
          200,
          mirrored.cluster.api().get(operation.path().replace("{cluster}", mirrored.name) + query));
    }
    String feed =
        Contract.check(
                Described.operation("startFeed"),
                201,
                mirrored.cluster.send("POST", "/feeds", "{}"))
            .json()
            .get("id")
            .asString();
    Contract.check(
        Described.operation("feed"),
        200,
        mirrored.cluster.send("POST", "/feeds/" + feed, "{ended: true}"));
    Contract.check(
        Described.operation("feed"), 412, mirrored.cluster.send("POST", "/feeds/" + feed, "{}"));
  }

  @Test
  void theExampleShowsTwoHoldersAndALeak() throws IOException {
    mirrored.load(Files.readString(Cli.ROOT.resolve("examples/mirror/cluster.yaml")));

    assertThat(mirrored.holders(""))
        .containsExactly(
            "node-a gpu-0 memory=20Gi ml notebook notebook",
            "node-b nvidia.com/gpu 2 ml training -");
    assertThat(mirrored.findings()).singleElement().asString().startsWith("Leak");
  }

  @Test
  void claimsThatASnapshotDoesNotCoverAreNoLeaks() {
    mirrored.load(FLEET + Kube.holder("train"));

    assertThat(mirrored.load(FLEET + Kube.pluginUser("serve", 1)).err())
        .contains("add --kinds resourceclaims");
    assertThat(mirrored.findings()).isEmpty();
  }

  @Test
  void aDeviceIsLetGoBeforeItIsTakenWhateverTheOrderOfTheFile() {
    mirrored.load(FLEET + Kube.holder("old"));
    mirrored.load(FLEET + Kube.holder("new") + Kube.claim("old", "").split("status:")[0]);

    assertThat(mirrored.history("device=gpu-0"))
        .containsSubsequence("share.allocated", "share.released", "share.allocated");
  }

  @Test
  void diffReplayAndEvidenceKnowOfPluginsAndGaps() {
    mirrored.load(FLEET + Kube.pluginUser("low", 2));
    long before = mirrored.cluster.position();
    mirrored.load(FLEET + Kube.pluginUser("high", 1));
    String export = home.resolve("export").toString();
    mirrored.cli.out("export", export);

    assertThat(mirrored.cli.rows("diff --no-headers --from-position " + before))
        .containsExactlyInAnyOrder(
            "Lost node-a nvidia.com/gpu - 2 for pod ml/low",
            "Gained node-a nvidia.com/gpu - 1 for pod ml/high");
    Contract.check(
        Described.operation("diff"),
        200,
        mirrored.cluster.query("/diff?limit=1&kind=Plugin&fromPosition=" + before));
    Cli.Outcome ever = mirrored.cli.run("replay --device nvidia.com/gpu --export", export);
    assertThat(ever.out()).contains("ml/low", "ml/high");
    assertThat(ever.err()).contains("may have missed changes").doesNotContain("no slice");
    assertThat(mirrored.cli.out("replay --at-position " + before + " --export", export))
        .contains("ml/low")
        .doesNotContain("ml/high");
    assertThat(mirrored.cli.out("evidence --pod ml/low"))
        .contains("gap.opened", "pod.deleted")
        .doesNotContain("pods/high");
  }
}
