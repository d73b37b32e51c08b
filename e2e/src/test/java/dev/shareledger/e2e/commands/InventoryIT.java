package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.namespace;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class InventoryIT {
  private static final String FLEET = namespace("ml") + fleet(sharedGpu("gpu-0", "80Gi"));
  private final Cluster cluster = Cluster.with(TestLedger.shared(), FLEET);

  private static List<String> results(Reply applied) {
    return column(expect(200, applied).json().get("items"), "/result");
  }

  @Test
  void applyingTheSameContentAgainRecordsNothing() {
    long position = cluster.position();

    assertThat(results(cluster.apply(FLEET))).hasSize(4).containsOnly("unchanged");
    assertThat(cluster.position()).isEqualTo(position);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/namespaces/ml", "/deviceclasses/gpu", "/nodes/node-a", "/resourceslices/node-a"})
  void anObjectCanBeReadAppliedAsItCameAndDeleted(String path) {
    String list = path.substring(0, path.lastIndexOf('/'));
    Reply object = expect(200, cluster.get(path));
    assertThat(object.header("ETag"))
        .isEqualTo('"' + object.json().at("/metadata/resourceVersion").asString() + '"');
    assertThat(cluster.list(list)).containsExactly(object.json());
    assertThat(results(cluster.apply(object.text()))).containsExactly("unchanged");

    expect(200, cluster.send("DELETE", path, null));

    expectProblem(404, "NotFound", cluster.get(path));
    assertThat(cluster.list(list)).isEmpty();
  }

  @Test
  void oneInvalidObjectAndNothingIsApplied() {
    long position = cluster.position();

    JsonNode problem =
        expectProblem(
            422,
            "Invalid",
            cluster.apply(node("node-b") + slice("node-b", 1, sharedGpu("Bad_Name", "1Gi"))));

    assertThat(problem.at("/errors/0/field").asString()).endsWith("spec.devices[0].name");
    assertThat(problem.at("/errors/0/detail").asString()).contains("Bad_Name");
    assertThat(cluster.position()).isEqualTo(position);
  }

  @Test
  void aKindThatIsNotModelledIsSkippedAndLeavesNoTrace() {
    String secret =
        "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: hunter2}}\n";

    assertThat(results(cluster.apply(secret + node("node-b"))))
        .containsExactly("skipped", "created");
    assertThat(cluster.audit("/events").toString()).contains("node-b").doesNotContain("hunter2");
  }

  @Test
  void aSliceWithoutItsNodeIsKeptWithAWarning() {
    String slice = slice("node-b", 1, sharedGpu("gpu-0", "100Gi"));

    assertThat(cluster.apply(slice).json().at("/items/0/detail").asString())
        .contains("Node node-b");
    expect(409, cluster.allocate("ml", claim("a", "100Gi")));

    assertThat(cluster.apply(slice + node("node-b")).json().at("/items/0").has("detail")).isFalse();
    expect(201, cluster.allocate("ml", claim("a", "100Gi")));
  }

  @Test
  void aDryRunAnswersAndRecordsNothing() {
    long position = cluster.position();

    assertThat(results(cluster.send("POST", "/apply?dryRun=true", node("node-b"))))
        .containsExactly("created");
    expect(200, cluster.send("DELETE", "/nodes/node-a?dryRun=true", null));
    expect(201, cluster.api().send("PUT", "/v1/clusters/only-rehearsed?dryRun=true", "{}"));

    assertThat(cluster.position()).isEqualTo(position);
    expectProblem(404, "ClusterNotFound", cluster.api().get("/v1/clusters/only-rehearsed"));
  }

  @Test
  void ifMatchRefusesAnObjectThatHasChanged() {
    String seen = cluster.get("/resourceslices/node-a").header("ETag");
    Reply changed =
        expect(
            200, cluster.apply(slice("node-a", 2, sharedGpu("gpu-0", "40Gi")), "If-Match", seen));

    expectProblem(
        412,
        "PreconditionFailed",
        cluster.apply(slice("node-a", 3, sharedGpu("gpu-0", "20Gi")), "If-Match", seen));
    expectProblem(
        412,
        "PreconditionFailed",
        cluster.send("DELETE", "/resourceslices/node-a", null, "If-Match", seen));
    expect(
        200,
        cluster.send("DELETE", "/resourceslices/node-a", null, "If-Match", changed.header("ETag")));
  }

  @Test
  void aNamespaceThatHoldsSharesCannotBeDeleted() {
    expect(201, cluster.allocate("ml", claim("a", "1Gi")));

    expectProblem(409, "NamespaceInUse", cluster.send("DELETE", "/namespaces/ml", null));

    assertThat(cluster.audit("/events?type=deletion.refused")).hasSize(1);
  }

  @Test
  void listsComeInPagesByName() {
    List<String> names = IntStream.range(10, 35).mapToObj(i -> "node-" + i).toList();
    expect(200, cluster.apply(names.stream().map(Manifests::node).collect(Collectors.joining())));

    assertThat(column(cluster.list("/nodes?limit=7"), "/metadata/name"))
        .hasSize(26)
        .isSorted()
        .containsAll(names);
  }

  @Test
  void largeObjectsFillAPageBeforeItsLimit() {
    String labels =
        IntStream.range(0, 1_000)
            .mapToObj(i -> "p".repeat(240) + "/k" + i + ": " + "v".repeat(63))
            .collect(Collectors.joining(",\n "));
    expect(
        200,
        cluster.apply(
            IntStream.range(0, 30)
                .mapToObj(i -> node("big-" + i + ", labels: {" + labels + "}"))
                .collect(Collectors.joining())));

    assertThat(cluster.get("/nodes").json().get("items").size()).isBetween(1, 29);
    assertThat(column(cluster.list("/nodes"), "/metadata/name"))
        .hasSize(31)
        .doesNotHaveDuplicates();
  }

  @Test
  void tenThousandObjectsAreOneCommandAndOneMoreIsRefused() {
    String nodes =
        IntStream.range(0, 10_000).mapToObj(i -> node("n" + i)).collect(Collectors.joining());
    long position = cluster.position();

    expectProblem(413, "TooLarge", cluster.apply(nodes + node("extra")));
    assertThat(expect(200, cluster.apply(nodes)).position()).isEqualTo(position + 10_000);
    assertThat(cluster.audit("/events?node=n9999")).hasSize(1);
  }

  @Test
  void aBodyThatIsTooLargeOrUnreadableIsRefused() {
    expectProblem(413, "TooLarge", cluster.apply("#".repeat(32 * 1024 * 1024 + 1)));
    expectProblem(413, "TooLarge", cluster.allocate("ml", "#".repeat(1024 * 1024 + 1)));
    expectProblem(400, "Unreadable", cluster.apply("{\"kind\": "));
  }
}
