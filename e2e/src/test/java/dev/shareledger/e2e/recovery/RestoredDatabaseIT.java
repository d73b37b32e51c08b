package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.recovery.Incidents.awaitAction;
import static dev.shareledger.e2e.recovery.Incidents.awaitState;
import static dev.shareledger.e2e.recovery.Incidents.patiently;
import static dev.shareledger.e2e.recovery.Incidents.signed;
import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.HintTour;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.PodTour;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.ShareScript;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.kafka.EventTopic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * One database is put back under its running services, and each of its clusters has another fate.
 */
class RestoredDatabaseIT {
  private static final String FLEET = fleet(sharedGpu("gpu-0", "80Gi"));

  /** A command with a key, and its first answer. */
  private record Sent(
      Cluster cluster, String method, String path, String body, String key, Reply answer) {}

  @TempDir static Path folder;
  private static TestLedger ledger;
  private static final Map<String, Cluster> CLUSTERS = new HashMap<>();
  private static final Map<String, List<String>> LOGS = new HashMap<>();
  private static final List<Sent> SENT = new ArrayList<>();
  private static Page recoveredPage;
  private static Page lostPage;
  private static Cli exporter;
  private static String strandedShare;
  private static SignedCheckpoint givenUp;

  @BeforeAll
  static void restoreAnOldBackup() throws Exception {
    ledger = TestLedger.start(Map.of("shareledger.kafka.partitions", 1));
    for (String fate : List.of("idle", "recovered", "lost", "exported", "mirrored")) {
      create(fate);
      expect(201, cluster(fate).allocate("ml", claim("old", "10Gi")));
      signed(cluster(fate));
    }
    Backup backup = Backup.of(ledger);
    recoveredPage = page("restored-database", "recovered");
    lostPage = page("lost-tail", "lost");
    exporter = shell("exported");

    create("vanished");
    for (String fate : List.of("lost", "exported", "mirrored", "vanished")) {
      expect(
          201,
          patiently(
              () -> cluster(fate).allocate("ml", claim("gap", "30Gi"), "Idempotency-Key", "gap")));
      signed(cluster(fate));
    }
    exporter.out("export --with-checkpoint", folder.resolve("export").toString());
    Incidents.expire(Incidents.topicOf(ledger));
    strandedShare = shareId(expect(201, cluster("lost").allocate("ml", claim("stranded", "5Gi"))));
    expect(200, cluster("lost").report(strandedShare, "{state: Enforced}"));
    expect(201, cluster("exported").allocate("ml", claim("later", "5Gi")));
    create("newer");
    sendEveryKindOfCommand(cluster("recovered"));
    create("driven");
    ShareScript.play(step -> send(cluster("driven"), step.method(), step.path(), step.body()));
    create("hints");
    HintTour.play(step -> send(cluster("hints"), step.method(), step.path(), step.body()));
    create("pods");
    PodTour.play(step -> send(cluster("pods"), step.method(), step.path(), step.body()));
    CLUSTERS.values().forEach(Incidents::signed);
    CLUSTERS.forEach((fate, cluster) -> LOGS.put(fate, Incidents.log(ledger, cluster)));
    givenUp = signed(cluster("lost"));
    Cli.Outcome verified = recoveredPage.shell("shareledger verify");
    assertThat(verified.exitCode()).as("%s", verified).isZero();
    // The relay has yet to save this cluster's progress, under an id that the backup does not have.
    expect(200, cluster("newer").apply(node("last")));
    signed(cluster("newer"));
    backup.restore();
  }

  @AfterAll
  static void stop() {
    ledger.close();
  }

  private static void create(String fate) {
    CLUSTERS.put(fate, new Cluster(ledger.admin(), fate));
    expect(201, patiently(() -> cluster(fate).send("PUT", "", null, "Idempotency-Key", "create")));
    expect(200, patiently(() -> cluster(fate).apply(FLEET)));
  }

  private static Cluster cluster(String fate) {
    return CLUSTERS.get(fate);
  }

  private static Cli shell(String fate) throws IOException {
    return new Cli(Files.createDirectories(folder.resolve(fate)), ledger, fate);
  }

  private static Page page(String runbook, String fate) throws IOException {
    return new Page("runbooks/" + runbook + ".md", shell(fate), folder.resolve(fate));
  }

  private static void sendEveryKindOfCommand(Cluster cluster) {
    String[][] commands = {
      {"POST", "/namespaces/ml/claims", claim("big", "70Gi")},
      {"POST", "/namespaces/ml/claims", claim("refused", "70Gi")},
      {"DELETE", "/namespaces/ml/claims/old", null},
      {"POST", "/apply", node("node-b") + node("node-c") + Manifests.namespace("ml")},
      {"POST", "/apply", node("node-b").replace("}}", ", labels: {a: b}}}")},
      {"DELETE", "/nodes/node-c", null},
      {"DELETE", "/namespaces/ml", null},
      {"PUT", "/namespaces/other/freeze", null},
      {"DELETE", "/namespaces/other/freeze", null},
      {"PUT", "", "{settings: {nodeChoice: pack}}"},
      {
        "POST",
        "/apply?namespace=ml",
        Manifests.template("t", "1Gi")
            + Manifests.taintRule("r", "node-b")
            + Manifests.slice("unapplied", 1, sharedGpu("gpu-0", "1Gi"))
            + Manifests.claims("1Gi", "pending")
            + Manifests.allocatedClaim("stray", "1Gi", "7c1e2f40-5b6a-4c3d-8e9f-0a1b2c3d4e5f")
                .replace("gpu-0", "gpu-9")
      },
      {
        "POST",
        "/apply?namespace=ml",
        Manifests.allocatedClaim("adopted", "1Gi", "0b0f5a3e-6c0d-4d5e-9f57-3a1d2b7c8e90")
      },
      {"POST", "/namespaces/ml/claims?template=t", null},
      {"POST", "/namespaces/ml/claims", Manifests.claims("1Gi", "one", "two")},
      {"POST", "/namespaces/ml/claims", Manifests.claims("5Gi", "three", "four")},
      {"POST", "/namespaces/ml/claims?queue=true", claim("first", "100Gi")},
      {"POST", "/namespaces/ml/claims?queue=true&priority=-1", claim("second", "70Gi")},
      {"DELETE", "/namespaces/ml/claims/first", null},
      {"DELETE", "/namespaces/ml/resourceclaimtemplates/t", null}
    };
    assertThat(Stream.of(commands).map(each -> send(cluster, each[0], each[1], each[2]).status()))
        .containsExactly(
            201, 409, 200, 200, 200, 200, 409, 200, 200, 200, 200, 200, 201, 201, 409, 202, 202,
            200, 200);
  }

  private static Reply send(Cluster cluster, String method, String path, String body) {
    String key = "key-" + SENT.size();
    Reply answer =
        patiently(() -> cluster.send(method, path, body, HintTour.headers(method, path, key)));
    SENT.add(new Sent(cluster, method, path, body, key, answer));
    return answer;
  }

  /** Without the record of the recovery, which follows it after a moment. */
  private static List<String> decisions(Cluster cluster) {
    return Incidents.log(ledger, cluster).stream()
        .filter(line -> !line.contains("\"action\":\"Recover\""))
        .toList();
  }

  private static void assertRetriesGetTheirAnswers(Cluster cluster) {
    List<String> before = decisions(cluster);
    for (Sent sent : SENT.stream().filter(each -> each.cluster().equals(cluster)).toList()) {
      Reply again =
          cluster.send(
              sent.method(),
              sent.path(),
              sent.body(),
              HintTour.headers(sent.method(), sent.path(), sent.key()));
      assertThat(again.header("Idempotent-Replayed")).as("%s", again).isEqualTo("true");
      assertThat(essence(again)).as("%s", sent).isEqualTo(essence(sent.answer()));
    }
    assertThat(decisions(cluster)).isEqualTo(before);
  }

  private static List<Object> essence(Reply reply) {
    return Arrays.asList(reply.status(), reply.text(), reply.position(), reply.header("ETag"));
  }

  @Test
  void theAnswersToDriversAndOperatorsComeBackToo() {
    assertLogIsBack("driven");
    assertRetriesGetTheirAnswers(cluster("driven"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pods", "hints"})
  void theAnswersAboutPodsAndVolumesComeBackToo(String fate) {
    assertLogIsBack(fate);
    assertRetriesGetTheirAnswers(cluster(fate));
  }

  private static void assertLogIsBack(String fate) {
    awaitState(cluster(fate), "Whole");
    assertThat(Incidents.log(ledger, cluster(fate)))
        .startsWith(LOGS.get(fate).toArray(String[]::new));
    assertThat(LOGS.get(fate).get(0)).contains(signed(cluster(fate)).checkpoint().origin() + "\"");
  }

  @Test
  void theTailComesBackFromKafkaAndNoRetryRunsAgain() throws Exception {
    Cluster cluster = cluster("recovered");
    // The backup has 70Gi free, and the true log 6Gi.
    expectProblem(409, "NoFit", patiently(() -> cluster.allocate("ml", claim("twice", "20Gi"))));
    assertThat(recoveredPage.out("Follow it")).contains("Whole");
    assertLogIsBack("recovered");
    assertThat(awaitAction(cluster, "Recover").at("/data/details/from").asString()).isEqualTo("5");

    assertRetriesGetTheirAnswers(cluster);
    expectProblem(
        422, "IdempotencyKeyReused", cluster.release("ml", "big", "Idempotency-Key", "key-0"));
    assertThat(column(cluster.audit("/shares"), "/state"))
        .containsExactly(
            "Released",
            "Allocated",
            "Allocated",
            "Allocated",
            "Allocated",
            "Allocated",
            "Allocated");
    assertThat(cluster.claims("Waiting")).containsExactly("second");
    assertThat(recoveredPage.out("Check it")).contains("Recover");
    assertThat(recoveredPage.unread()).isEmpty();
  }

  @Test
  void aClusterThatIsNewerThanTheBackupComesBackWithoutBeingAskedFor() {
    eventually(() -> expect(200, cluster("newer").query("/events?atLeast=3")));

    assertLogIsBack("newer");
    assertThat(
            expect(201, cluster("newer").send("PUT", "", null, "Idempotency-Key", "create"))
                .header("Idempotent-Replayed"))
        .isEqualTo("true");
  }

  @Test
  void aClusterThatLostNothingJustGoesOn() {
    assertLogIsBack("idle");

    assertThat(
            expect(201, patiently(() -> cluster("idle").allocate("ml", claim("next", "1Gi"))))
                .position())
        .isEqualTo(5);
    expectProblem(
        412,
        "PreconditionFailed",
        cluster("idle").send("POST", "/recovery/accept-loss?keep=4&reason=x", null));
  }

  @Test
  void aLostTailIsNamedAndWaitsForAnOperatorsWord() throws Exception {
    Cluster cluster = cluster("lost");
    JsonNode loss = awaitState(cluster, "TailLost").get("loss");
    assertThat(List.of(loss.get("from").asLong(), loss.get("to").asLong())).containsExactly(5L, 7L);
    assertThat(column(loss.get("stranded"), "/shares/0"))
        .containsExactly(strandedShare, strandedShare);
    assertThat(column(loss.get("stranded"), "/node")).containsOnly("node-a");
    expectProblem(503, "TailLost", cluster.allocate("ml", claim("next", "1Gi")));
    expectProblem(422, "Invalid", cluster.send("POST", "/recovery/accept-loss?keep=5", null));
    expectProblem(
        412,
        "PreconditionFailed",
        cluster.send("POST", "/recovery/accept-loss?keep=4&reason=x", null));
    expect(200, cluster.send("POST", "/recovery/accept-loss?keep=5&reason=x&dryRun=true", null));
    assertThat(lostPage.out("See what is lost")).contains("Events 5 to 7", strandedShare);
    assertThat(lostPage.out("Look for them")).contains("TailLost");
    assertThat(Incidents.log(ledger, cluster)).hasSize(5);

    assertThat(lostPage.out("Go on without them"))
        .contains("goes on after 5 events under", "origin.changed");

    JsonNode word = cluster.audit("/events?type=origin.changed").get(0);
    assertThat(column(List.of(word), "/actor")).containsExactly("admin");
    assertThat(word.get("reference").asString()).isEqualTo("INC-7");
    assertThat(word.at("/data/checkpoint").asString()).isEqualTo(givenUp.toString());
    assertThat(signed(cluster).checkpoint().origin())
        .isEqualTo(word.get("source").asString())
        .isNotEqualTo(givenUp.checkpoint().origin());
    assertThat(
            expect(200, cluster.send("POST", "/recovery/accept-loss?keep=5&reason=x", null))
                .json()
                .get("result")
                .asString())
        .isEqualTo("unchanged");
    expectProblem(409, "Frozen", cluster.allocate("ml", claim("next", "1Gi")));
    lostPage.out("Thaw");
    assertThat(
            expect(201, cluster.allocate("ml", claim("gap", "30Gi"), "Idempotency-Key", "gap"))
                .header("Idempotent-Replayed"))
        .isNull();
    assertThat(column(cluster.audit("/shares"), "/claim")).containsExactly("old", "gap");
    awaitAction(cluster, "RetryRecovery");
    assertThat(lostPage.shell("shareledger verify").exitCode()).isZero();
    assertThat(lostPage.unread()).isEmpty();
  }

  @Test
  void aClusterThatIsLostWholeStartsAgainOnlyAtAnOperatorsWord() {
    Cluster cluster = cluster("vanished");
    assertThat(awaitState(cluster, "TailLost").get("detail").asString())
        .startsWith("Events 0 to 4 are lost");
    expectProblem(503, "TailLost", cluster.send("PUT", "", null));

    expect(200, cluster.send("POST", "/recovery/accept-loss?keep=0&reason=gone", null));

    assertThat(expect(200, patiently(() -> cluster.apply(FLEET))).position()).isEqualTo(4);
    assertThat(awaitAction(cluster, "AcceptLoss").get("reason").asString()).isEqualTo("gone");
    assertThat(signed(cluster).checkpoint().origin()).endsWith("~2");
  }

  @Test
  void anExportClosesTheGapAndKafkaBringsTheRest() {
    awaitState(cluster("exported"), "TailLost");
    String file = folder.resolve("export").toString();

    exporter.out(
        "restore --export", file, "--checkpoint", file + ".checkpoint", "--key", file + ".keys");

    assertLogIsBack("exported");
  }

  @Test
  void recordsWithoutAMacAreTakenOnlyIfTheCheckpointProvesThem() throws Exception {
    Cluster cluster = cluster("mirrored");
    awaitState(cluster, "TailLost");
    String real = LOGS.get("mirrored").get(5);

    produce(cluster, real.replace("\"gap\"", "\"forged\""), "not an event");
    expect(200, cluster.send("POST", "/recovery", null));
    assertThat(awaitState(cluster, "TailLost").get("size").asLong()).isEqualTo(5);

    produce(cluster, real, real.replace("30Gi", "1Gi"));
    expect(200, cluster.send("POST", "/recovery", null));
    assertLogIsBack("mirrored");
  }

  private static void produce(Cluster cluster, String... values) throws Exception {
    EventTopic topic = Incidents.topicOf(ledger);
    try (KafkaProducer<String, byte[]> producer = topic.newProducer()) {
      Stream.of(values)
          .forEach(value -> producer.send(topic.record(cluster.name(), value.getBytes(UTF_8))));
    }
  }
}
