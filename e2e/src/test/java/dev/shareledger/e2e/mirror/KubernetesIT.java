package dev.shareledger.e2e.mirror;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.benchmark.kube.ControlPlane;
import dev.shareledger.benchmark.kube.KubeClient;
import dev.shareledger.cli.json.Json;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.process.Child;
import dev.shareledger.e2e.support.Installed;
import dev.shareledger.e2e.support.Manifests;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One real control plane, and one mirror of it under the role that is shipped. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KubernetesIT {
  private static final int SHARES = 500;
  private static final List<String> OVERALLOCATIONS =
      List.of("shares-hold-no-counters", "exclusive-over-live-share", "negative-request");

  @TempDir static Path home;
  private static ControlPlane kubernetes;
  private static Scheduling scheduling;
  private static String token;
  private static Mirrored mirrored;
  private static Child mirror;

  @BeforeAll
  static void start() throws IOException {
    ControlPlane.PROGRAMS.forEach(Installed::program);
    kubernetes =
        new ControlPlane(Files.createDirectory(home.resolve("kubernetes")), Installed::program);
    scheduling = new Scheduling(kubernetes.start().withClaimController().admin());
    scheduling.apply(Files.readString(Cli.ROOT.resolve("deploy/kubernetes/mirror.yaml")));
    token =
        kubernetes
            .admin()
            .create("/api/v1/namespaces/shareledger/serviceaccounts/shareledger-mirror/token", "{}")
            .text("status", "token");
    mirrored = new Mirrored(home);
  }

  @AfterAll
  static void stop() {
    if (mirror != null) {
      mirror.close();
    }
    if (kubernetes != null) {
      kubernetes.close();
    }
  }

  @Test
  @Order(1)
  void theLedgerEndsWithTheClustersHoldersDespiteKillsAndARestart() throws IOException {
    String[] fromOutside = {
      "--kubeconfig", kubernetes.kubeconfig("mirror", token).toString(), "--context", "mirror"
    };
    mirror = mirrored.process(Map.of(), fromOutside);
    scheduling.apply(Manifests.namespace("ml") + Manifests.GPU_CLASS);
    for (int node = 0; node < 8; node++) {
      scheduling.apply(
          Kube.node("node-" + node, "True").replaceAll(", uid: [^}]*", "")
              + Manifests.slice(
                  "node-" + node,
                  1,
                  Manifests.sharedGpu("gpu-0", "80Gi"),
                  Manifests.sharedGpu("gpu-1", "80Gi")));
    }
    ask(0, 100);
    awaitEqualHolders(100);
    delete(0, 10);
    ask(100, 200);
    mirror.kill();
    delete(10, 20);
    ask(200, 300);
    mirror = mirrored.process(Map.of(), fromOutside);
    ask(300, 350);
    awaitEqualHolders(330);

    ask(350, 400);
    kubernetes.killApiServer();
    kubernetes.startApiServer();
    delete(20, 30);
    ask(400, 450);
    awaitEqualHolders(420);
    ask(450, 475);
    mirror.kill();
    delete(30, 40);
    mirror = mirrored.process(asInAPod());
    ask(475, SHARES);
    awaitEqualHolders(SHARES - 40);

    mirrored.outlastSkew();
    assertThat(mirrored.findings()).isEmpty();
    assertThat(mirrored.history("tenant=ml")).filteredOn("share.allocated"::equals).hasSize(SHARES);
    for (int claim = 0; claim < 40; claim++) {
      assertThat(mirrored.history("tenant=ml&claim=c-" + claim))
          .containsSubsequence("share.allocated", "share.released");
    }
    assertThat(mirrored.cluster.audit("/gaps")).hasSizeGreaterThanOrEqualTo(3);
    assertThat(mirror.output()).doesNotContain("not allowed");
    mirrored.cli.out("verify");
  }

  @Test
  @Order(2)
  void whatKubernetesOverallocatesIsFoundLiveAndInASnapshot() throws IOException {

    for (String name : OVERALLOCATIONS) {
      overallocate(name);
    }

    eventually(
        () ->
            assertThat(mirrored.cluster.audit("/findings"))
                .extracting(
                    finding ->
                        finding.get("kind").asString() + " " + finding.path("pool").asString(""))
                .contains(
                    "CounterOvercommit shares-hold-no-counters",
                    "DoubleAllocation exclusive-over-live-share",
                    "Overcommit negative-request",
                    "NegativeAmount negative-request")
                .allMatch(finding -> OVERALLOCATIONS.stream().anyMatch(finding::endsWith)));
    assertThat(mirrored.cli.out("verify")).containsIgnoringCase("observed");

    Mirrored offline = new Mirrored(home);
    offline.load(
        Child.run(
                home,
                Map.of("HOME", home.toString()),
                Installed.program("kubectl").toString(),
                "--kubeconfig",
                kubernetes.kubeconfig().toString(),
                "get",
                "namespaces,nodes,deviceclasses,resourceslices,resourceclaims,pods",
                "-A",
                "-o",
                "yaml")
            .success());
    assertThat(offline.findings()).isEqualTo(mirrored.findings());
    assertThat(offline.holders("")).isEqualTo(mirrored.holders(""));
  }

  @Test
  @Order(3)
  void theShippedRoleCanOnlyReadAndTheShippedPodMeetsTheRestrictedStandard() throws IOException {
    KubeClient asMirror = kubernetes.as(token);
    assertThat(asMirror.send("GET", "/api/v1/secrets", "application/json", "").status())
        .isEqualTo(403);
    assertThat(asMirror.send("DELETE", "/api/v1/nodes/node-0", "application/json", "").status())
        .isEqualTo(403);

    Json template =
        kubernetes
            .admin()
            .get("/apis/apps/v1/namespaces/shareledger/deployments/shareledger-mirror")
            .get("spec", "template");
    Json pod = Json.object("metadata", Json.object("name", "mirror"), "spec", template.get("spec"));
    assertThat(
            kubernetes
                .admin()
                .send(
                    "POST",
                    "/api/v1/namespaces/shareledger/pods?dryRun=All",
                    "application/json",
                    pod.toString())
                .status())
        .isEqualTo(201);
  }

  @Test
  @Order(3)
  void theServicesManifestsAreAcceptedAndTheirPodsMeetTheRestrictedStandard() throws IOException {
    String manifests = Files.readString(Cli.ROOT.resolve("deploy/kubernetes/services.yaml"));
    scheduling.apply(manifests);

    List<Json> workloads =
        Kube.asJson(manifests).stream()
            .map(text -> Json.parse(text.getBytes(UTF_8)))
            .filter(object -> object.get("spec", "template").isPresent())
            .toList();
    assertThat(workloads)
        .hasSize(4)
        .allSatisfy(
            workload ->
                kubernetes
                    .admin()
                    .create(
                        "/api/v1/namespaces/shareledger/pods?dryRun=All",
                        Json.object(
                                "metadata",
                                Json.object("name", "trial"),
                                "spec",
                                workload.get("spec", "template", "spec"))
                            .toString()));
  }

  @Test
  @Order(4)
  void aMirrorThatIsToldToStopEndsItsFeed() {
    mirror.close();

    assertThat(mirrored.history("")).endsWith("feed.ended");
    assertThat(column(mirrored.cluster.audit("/gaps"), "/cause").get(0)).isEqualTo("Stopped");
  }

  private static Map<String, String> asInAPod() throws IOException {
    URI server = URI.create(kubernetes.url());
    return Map.of(
        "KUBERNETES_SERVICE_HOST",
        server.getHost(),
        "KUBERNETES_SERVICE_PORT",
        Integer.toString(server.getPort()),
        "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN",
        Files.writeString(home.resolve("token"), token).toString(),
        "KUBERNETES_CERTS_CA_FILE",
        kubernetes.authority().toString(),
        "HOME",
        home.toString(),
        "KUBECONFIG",
        home.resolve("none").toString());
  }

  /** Small ones: this scheduler stops allocating when the fleet is about half full. */
  private static void ask(int from, int to) {
    IntStream.range(from, to)
        .parallel()
        .forEach(
            claim ->
                scheduling.claimWithPod(
                    """
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: c-%d, namespace: ml}
        spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: 512Mi}}}}]}}
        """
                        .formatted(claim)));
  }

  private static void delete(int from, int to) {
    IntStream.range(from, to).forEach(claim -> scheduling.delete("ml", "c-" + claim));
  }

  private static void awaitEqualHolders(int count) {
    eventually(
        () ->
            assertThat(scheduling.shares("ml").size())
                .as(() -> scheduling.waiting("ml").toString())
                .isEqualTo(count));
    mirror.awaitWhileAlive(() -> mirrored.isInStepSince(Instant.EPOCH));
    eventually(
        () ->
            assertThat(mirrored.cluster.audit("/holders?limit=1000"))
                .extracting(
                    row ->
                        Stream.of("/shareId", "/claim", "/pool", "/device", "/granted/memory")
                            .map(at -> row.at(at).asString())
                            .collect(Collectors.joining(" ")))
                .containsExactlyInAnyOrderElementsOf(scheduling.shares("ml"))
                .hasSize(count));
  }

  /** Plays a recorded case under a namespace, node, class and driver that have the case's name. */
  private static void overallocate(String name) throws IOException {
    String text =
        Files.readString(
                Cli.ROOT.resolve(
                    "e2e/src/test/resources/conformance/overallocations/" + name + ".json"))
            .replaceAll("\"(team|node-a|node-a-gpu)\"", '"' + name + '"')
            .replace("gpu.example.com", name + ".example.com")
            .replaceAll("(\"(name|deviceClassName)\": *)\"gpu\"", "$1\"" + name + '"');
    int claims = 0;
    for (Json step : Json.parse(text.getBytes(UTF_8)).get("steps").items()) {
      if (step.get("apply").isPresent()) {
        long before = mirrored.cluster.position();
        scheduling.apply(step.text("apply"));
        // By the time that the ledger has it, so has the scheduler.
        eventually(() -> assertThat(mirrored.cluster.position()).isGreaterThan(before));
      } else {
        scheduling.claimWithPod(step.text("allocate"));
        int allocated = ++claims;
        eventually(() -> assertThat(scheduling.shares(name)).hasSize(allocated));
      }
    }
  }
}
