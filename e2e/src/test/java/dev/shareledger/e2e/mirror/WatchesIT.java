package dev.shareledger.e2e.mirror;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchesIT {
  private static final String CLAIMS = "/apis/resource.k8s.io/v1/resourceclaims";

  @TempDir Path home;
  private final StringWriter said = new StringWriter();
  private Mirrored mirrored;
  private StandIn kubernetes;
  private Thread mirror;

  @BeforeEach
  void newClusters() throws IOException {
    mirrored = new Mirrored(home);
    kubernetes = new StandIn();
  }

  @AfterEach
  void stop() throws InterruptedException {
    if (mirror != null) {
      mirror.interrupt();
      mirror.join();
    }
    kubernetes.close();
  }

  private void startOn(String objects) throws IOException {
    kubernetes.change(null, true, objects);
    String kubeconfig = kubernetes.kubeconfig(home).toString();
    mirror = new Thread(() -> mirrored.mirror(new byte[0], said, "--kubeconfig", kubeconfig));
    mirror.start();
    eventually(() -> assertThat(said.toString()).contains("In step"));
  }

  @Test
  void aForcedDeletionStandsBetweenTheTwoGrantsOfItsDevice() throws IOException {
    startOn(Kube.FLEET + Kube.holder("old"));

    kubernetes.change(
        "DELETED",
        false,
        Kube.user(
            "old", "deletionTimestamp: '" + Kube.CREATED + "', deletionGracePeriodSeconds: 0"));
    eventually(() -> assertThat(mirrored.history("tenant=ml")).contains("pod.deleted"));
    // The new grant overtakes the release, which is no finding unless it lasts.
    kubernetes.change("ADDED", true, Kube.holder("new"));
    kubernetes.change("DELETED", false, Kube.claim("old", ""));

    eventually(
        () -> assertThat(mirrored.holders("")).containsExactly("node-a gpu-0 whole ml new new"));
    assertThat(mirrored.cli.out("history --device gpu-0"))
        .containsSubsequence(
            "share.allocated", "ml/old", "pod.deleted", "(forced)", "share.allocated", "ml/new");
    assertThat(mirrored.findings()).isEmpty();
    assertThat(kubernetes.requests).allMatch(request -> request.startsWith("GET "));
  }

  @Test
  void anExpiredWatchIsAGapAndItsListSurvivesAnExpiredPage() throws IOException {
    startOn(Kube.FLEET + Kube.holder("kept") + Kube.holder("gone"));
    kubernetes.change(null, false, Kube.claim("gone", ""));
    kubernetes.change(null, true, Kube.claim("missed", ""));
    kubernetes.expiredPages.set(1);
    Instant before = Instant.now();

    kubernetes.expire(CLAIMS);

    eventually(() -> assertThat(mirrored.isInStepSince(before)).isTrue());
    assertThat(column(mirrored.cluster.audit("/holders"), "/claim"))
        .containsExactlyInAnyOrder("kept", "missed");
    assertThat(mirrored.history("claim=kept&tenant=ml"))
        .containsOnlyOnce("share.allocated")
        .doesNotContain("share.released");
    assertThat(kubernetes.expiredPages).hasValue(0);
    assertThat(mirrored.cluster.audit("/gaps"))
        .singleElement()
        .satisfies(
            gap -> {
              assertThat(gap.get("cause").asString()).isEqualTo("WatchExpired");
              assertThat(before)
                  .isBetween(
                      Instant.parse(gap.get("from").asString()),
                      Instant.parse(gap.get("to").asString()));
            });
    assertThat(mirrored.cli.run("usage --from", "1h ago").err())
        .contains("the mirror may have missed changes from");
  }

  @Test
  void anOutageIsAGapAndOnlyAfterItDoesALeakCount() throws IOException {
    startOn(Kube.FLEET + Kube.holder("train"));
    mirrored.cli.out("configure skewSeconds=2");
    kubernetes.down = true;
    kubernetes.endWatches();
    eventually(() -> assertThat(said.toString()).contains("behind the cluster"));
    eventually(
        () -> assertThat(mirrored.cli.run("status").err()).contains("Mirror: in a gap since"));
    kubernetes.change("DELETED", false, Kube.user("train", ""));
    assertThat(mirrored.findings()).isEmpty();

    kubernetes.down = false;

    eventually(() -> assertThat(mirrored.findings()).singleElement().asString().startsWith("Leak"));
    assertThat(mirrored.history(""))
        .containsSubsequence("gap.opened", "gap.closed", "anomaly.found");
  }

  @Test
  void oneWatchThatDiesWithoutASignIsAGapAndNoFinding() throws IOException {
    mirrored.cli.out("create cluster " + mirrored.name + " --mode mirror");
    mirrored.cli.out("configure skewSeconds=5");
    startOn(
        Kube.FLEET
            + Kube.holder("first").replace("gpu-0", "gpu-1")
            + Manifests.slice(
                "node-a",
                1,
                Manifests.wholeGpu("gpu-0", "80Gi"),
                Manifests.wholeGpu("gpu-1", "80Gi")));

    kubernetes.stall("/api/v1/pods");
    kubernetes.change("ADDED", true, Kube.holder("train"));

    eventually(() -> assertThat(mirrored.history("")).contains("gap.closed"));
    assertThat(mirrored.history("pod=train")).contains("pod.placed");
    assertThat(mirrored.history("")).doesNotContain("anomaly.found");
  }

  @Test
  void anOlderVersionIsReadAndNewerFieldsAreNamed() throws IOException {
    startOn(
        (Kube.FLEET.replace("name: gpu-0,", "name: gpu-0, quantum: true,") + Kube.holder("train"))
            .replace("resource.k8s.io/v1", "resource.k8s.io/v1beta2"));

    assertThat(mirrored.holders("")).containsExactly("node-a gpu-0 whole ml train train");
    assertThat(said.toString()).containsPattern("Not served.*CSINode");
    assertThat(mirrored.cli.out("status")).contains("v1.99.0", "quantum");
  }

  @Test
  void aSecondMirrorTakesOverAndTheFirstEnds() throws Exception {
    startOn(Kube.FLEET);
    assertThat(mirrored.tryLoading(Kube.FLEET.getBytes(UTF_8)).err()).contains("(Watched)");

    Cluster.expect(201, mirrored.cluster.send("POST", "/feeds", "{}"));

    eventually(() -> assertThat(said.toString()).contains("(Superseded)"));
  }

  @Test
  void aContextThatIsNotThereIsNotReplacedByTheCurrentOne() throws IOException {
    Cli.Outcome outcome =
        mirrored.mirror(
            new byte[0],
            said,
            "--kubeconfig",
            kubernetes.kubeconfig(home).toString(),
            "--context",
            "prod");

    assertThat(outcome.err()).contains("has no context \"prod\"", "--context: here");
    assertThat(kubernetes.requests).isEmpty();
  }
}
