package dev.shareledger.e2e.openapi;

import static dev.shareledger.e2e.openapi.Contract.check;
import static dev.shareledger.e2e.openapi.Described.operation;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real answers have the described statuses, headers and bodies. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class AnswersIT {
  private static final Path EXAMPLES = Path.of(System.getProperty("project.root"), "examples");
  private static final Api ADMIN = TestLedger.shared().admin();
  private static final ExampleCluster CLUSTER = new ExampleCluster();
  private static final Operation ALLOCATE = operation("allocate");

  /** This answer takes seconds to come, so it is asked for first and looked at last. */
  private static final CompletableFuture<Reply> BEHIND = new CompletableFuture<>();

  static {
    String path = CLUSTER.path(operation("listEvents")) + "?atLeast=1000000";
    BEHIND.completeAsync(() -> ADMIN.get(path));
  }

  static Stream<Operation> routes() {
    return Described.operations().stream();
  }

  static Stream<Operation> guardedRoutes() {
    return routes().filter(each -> !each.isPublic());
  }

  static Stream<Operation> clusterRoutes() {
    return routes().filter(Operation::isInCluster);
  }

  static Stream<Operation> commands() {
    return routes().filter(each -> each.takes("If-Match"));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void everyExampleIsAnswered(Operation operation) {
    check(operation, operation.exampleStatus(), CLUSTER.rehearse(ADMIN, operation));
  }

  @ParameterizedTest
  @MethodSource("guardedRoutes")
  void aStrangerGetsAProblem(Operation operation) {
    TestLedger ledger = TestLedger.shared();
    String roleless =
        ledger.tokens().mint("nobody", List.of(), List.of(), List.of(), null, Duration.ofHours(1));

    check(operation, 401, CLUSTER.rehearse(ledger.as(null), operation));
    check(operation, 403, CLUSTER.rehearse(ledger.as(roleless), operation));
  }

  @ParameterizedTest
  @MethodSource("clusterRoutes")
  void aWrongUrlGetsAProblem(Operation operation) {
    check(operation, 400, CLUSTER.send(ADMIN, operation, "reason=%ff"));
    if (!List.of("createCluster", "restore", "startFeed").contains(operation.id())) {
      String path =
          operation.withExampleQuery(
              CLUSTER.path(operation).replace(CLUSTER.name(), "never-created"), "");
      check(operation, 404, ADMIN.send(operation.method(), path, operation.exampleBody()));
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandHonoursItsHeaders(Operation operation) {
    String path = CLUSTER.path(operation) + "?dryRun=true";
    String body =
        operation.id().equals("apply")
            ? "{apiVersion: v1, kind: Namespace, metadata: {name: ml}}"
            : operation.exampleBody();
    String method = operation.method();

    assertThat(operation.parametersIn("header"))
        .map(header -> header.get("name").asString())
        .containsExactly("Idempotency-Key", "If-Match");
    check(operation, 412, ADMIN.send(method, path, body, "If-Match", "\"999\""));
    check(operation, 422, ADMIN.send(method, path, body, "Idempotency-Key", "k".repeat(256)));
  }

  @Test
  void aBodyThatIsBrokenOrTooLargeGetsAProblem() {
    for (String id : List.of("createCluster", "apply", "allocate")) {
      Operation operation = operation(id);
      String path = CLUSTER.path(operation);
      check(operation, 400, ADMIN.send(operation.method(), path, "{\"kind\": ["));
      check(operation, 422, ADMIN.send(operation.method(), path, "{\"kind\": 7}"));
    }
    Operation create = operation("createCluster");
    check(create, 200, ADMIN.send("PUT", CLUSTER.path(create), " ".repeat(16 << 10)));
    check(create, 413, ADMIN.send("PUT", CLUSTER.path(create), " ".repeat((16 << 10) + 1)));
    check(ALLOCATE, 413, ADMIN.send("POST", CLUSTER.path(ALLOCATE), " ".repeat((1 << 20) + 1)));
  }

  @Test
  void aNewClusterIsAnswered() {
    Operation create = operation("createCluster");
    String path = "/v1/clusters/" + CLUSTER.name() + "-second";

    check(create, 201, ADMIN.send("PUT", path + "?dryRun=true", null));
    check(create, 201, ADMIN.send("PUT", path, null));
  }

  @Test
  void aFleetIsAnsweredFromItsFirstObjectToItsLast() throws IOException {
    ExampleCluster cluster = new ExampleCluster();
    Operation apply = operation("apply");
    String others =
        """
        ---
        {apiVersion: v1, kind: ConfigMap, metadata: {name: skipped, namespace: ml}}
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: node-c}
        spec: {unschedulable: true, taints: [{key: a, value: b, effect: NoSchedule}]}
        status: {capacity: {cpu: 8}}
        """;
    check(apply, 200, ADMIN.send("POST", cluster.path(apply), example("fleet.yaml") + others));
    String claims = cluster.path(ALLOCATE) + "?reason=test&onBehalfOf=ana&reference=T-1";
    String pair = example("claims/gpu-and-nic.yaml");
    String whole = example("claims/two-gpus.yaml").replaceAll("namespace: \\w+", "namespace: ml");

    check(ALLOCATE, 201, ADMIN.send("POST", claims + "&dryRun=true", pair));
    check(ALLOCATE, 201, ADMIN.send("POST", claims, pair, "Idempotency-Key", "one"));
    check(ALLOCATE, 201, ADMIN.send("POST", claims, pair, "Idempotency-Key", "one"));
    check(ALLOCATE, 422, ADMIN.send("POST", claims, whole, "Idempotency-Key", "one"));
    check(ALLOCATE, 201, ADMIN.send("POST", claims, whole));
    checkRefusals(claims, pair);
    Operation release = operation("release");
    check(release, 200, cluster.send(ADMIN, release, ""));
    cluster.awaitViews(check(release, 200, cluster.send(ADMIN, release, "")).position());

    for (Operation read : clusterRoutes().filter(each -> !each.isCommand()).toList()) {
      check(
          read,
          read.id().equals("getClaim") ? 404 : read.exampleStatus(),
          cluster.send(ADMIN, read, ""));
    }
    Operation delete = operation("deleteNamespace");
    String research = cluster.path(delete).replace("/ml", "/research");
    check(delete, 200, ADMIN.send("DELETE", research, null));
    check(delete, 404, ADMIN.send("DELETE", research, null));
  }

  @Test
  void waitingPendingAdoptedAndSeveralClaimsAreAnswered() {
    ExampleCluster example = new ExampleCluster();
    Cluster cluster = new Cluster(ADMIN, example.name());
    String applied =
        Manifests.claims("1Gi", "pending")
            + Manifests.allocatedClaim("adopted", "5Gi", UUID.randomUUID().toString());

    check(
        operation("createCluster"),
        200,
        cluster.send("PUT", "", "{settings: {nodeChoice: pack, queueOvertakes: 0}}"));
    check(operation("apply"), 200, cluster.send("POST", "/apply?namespace=ml", applied));
    check(ALLOCATE, 201, cluster.ask("template=one-gpu&name=made&priority=1", null));
    check(ALLOCATE, 201, cluster.ask("sameNode=true", Manifests.claims("5Gi", "a", "b")));
    check(ALLOCATE, 200, cluster.ask("", Manifests.claims("5Gi", "a", "b")));
    check(ALLOCATE, 409, cluster.ask("", Manifests.claims("30Gi", "c", "d")));
    check(ALLOCATE, 202, cluster.ask("queue=true&dryRun=true", Manifests.claim("large", "80Gi")));
    check(
        ALLOCATE,
        202,
        cluster.ask("queue=true&waitSeconds=600&node=node-a", Manifests.claim("large", "80Gi")));
    check(ALLOCATE, 409, cluster.ask("", Manifests.claim("small", "5Gi")));
    assertThat(check(operation("getClaim"), 200, cluster.get("/namespaces/ml/claims/large")).text())
        .contains("earmark", "heldByClaims");
    check(operation("listAllClaims"), 200, cluster.get("/claims"));
    check(operation("release"), 200, cluster.release("ml", "large"));
  }

  @Test
  void everyFieldOfTheDeviceKindsIsDescribed() throws IOException {
    Cluster cluster = new Cluster(ADMIN, ADMIN.newCluster());
    try (InputStream in = AnswersIT.class.getResourceAsStream("every-field.yaml")) {
      check(operation("apply"), 200, cluster.apply(new String(in.readAllBytes(), UTF_8)));
    }

    check(ALLOCATE, 201, cluster.ask("template=every-field", null));
    check(operation("listDeviceClasses"), 200, cluster.get("/deviceclasses"));
    check(operation("listResourceSlices"), 200, cluster.get("/resourceslices"));
    check(operation("listDeviceTaintRules"), 200, cluster.get("/devicetaintrules"));
    check(operation("listAllResourceClaimTemplates"), 200, cluster.get("/resourceclaimtemplates"));
  }

  @Test
  void everyFieldOfPodsAndTheirKindsIsDescribed() throws IOException {
    Cluster cluster = new Cluster(ADMIN, ADMIN.newCluster());
    try (InputStream in = AnswersIT.class.getResourceAsStream("every-pod-field.yaml")) {
      check(operation("apply"), 200, cluster.apply(new String(in.readAllBytes(), UTF_8)));
    }
    String report = "{phase: Running, containerStatuses: [{name: app, cpuThrottledSeconds: 1.5}]}";
    check(
        operation("reportPod"),
        200,
        cluster.send("POST", "/namespaces/ml/pods/full/status", report));
    String resize = "{containers: [{name: side, resources: {requests: {cpu: 2}}}]}";
    check(
        operation("resizePod"),
        202,
        cluster.send("POST", "/namespaces/ml/pods/full/resize", resize));

    assertThat(check(operation("listAllPods"), 200, cluster.get("/pods")).text())
        .contains(
            "extendedResourceClaimStatus", "nodeAllocatableResourceClaimStatuses", "restarts");
    check(operation("getAssignments"), 200, cluster.get("/nodes/node-a/assignments"));
    check(operation("listRuntimeClasses"), 200, cluster.get("/runtimeclasses"));
    check(operation("listPriorityClasses"), 200, cluster.get("/priorityclasses"));
    check(operation("listAllLimitRanges"), 200, cluster.get("/limitranges"));
    check(operation("listAllResourceQuotas"), 200, cluster.get("/resourcequotas"));
  }

  private static void checkRefusals(String claims, String allocated) {
    String another = allocated.replace("name: inference", "name: another");
    String failing = "selectors: [{cel: {expression: 'device.attributes[\"a.b\"].c == 1'}}]";

    assertThat(
            List.of(
                another.replace("40Gi", "75Gi"),
                another.replace("deviceClassName: nic", "deviceClassName: fpga"),
                another.replace("ClassName: nic", "ClassName: nic\n        " + failing),
                allocated.replace("40Gi", "5Gi")))
        .map(body -> check(ALLOCATE, 409, ADMIN.send("POST", claims, body)))
        .map(reply -> reply.json().get("reason").asString())
        .containsExactly("NoFit", "DeviceClassNotFound", "SelectorError", "AlreadyExists");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void aViewThatIsBehindGetsAProblem() {
    Reply reply = check(operation("listEvents"), 503, BEHIND.join());

    assertThat(reply.json().get("reason").asString()).isEqualTo("ViewBehind");
  }

  private static String example(String file) throws IOException {
    return Files.readString(EXAMPLES.resolve(file));
  }
}
