package dev.shareledger.e2e.mirror;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Workloads;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** However the kinds interleave, and whatever a gap hides, the ledger ends as a snapshot would. */
class RandomFeedsIT {
  private static final int STEPS = 250;
  private static final String STORAGE = Workloads.disk("disk-0") + Workloads.disk("disk-1");

  @TempDir Path home;
  private final Map<String, String> cluster = new TreeMap<>();
  private final Map<String, Deque<String>> watches = new TreeMap<>();
  private Random random;
  private Mirrored live;
  private String feed;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aWatchedClusterEndsAsItsSnapshotDoes(int seed) {
    random = new Random(seed);
    live = new Mirrored(home);
    Kube.asJson(Kube.FLEET + STORAGE).forEach(this::put);
    relist();
    for (int step = 0; step < STEPS; step++) {
      change();
      if (random.nextInt(60) == 0) {
        relist();
      } else if (random.nextInt(3) == 0) {
        deliver(List.copyOf(watches.values()).get(random.nextInt(watches.size())));
      }
    }
    watches.values().forEach(this::deliver);
    Mirrored fresh = new Mirrored(home);
    String snapshot = String.join("\n", cluster.values());
    fresh.load(snapshot, "--kinds", "pods,resourceclaims,resourceslices,csinodes");

    for (String report :
        List.of(
            "holders -o name",
            "capacity",
            "capacity --of nodes",
            "volume-limits",
            "get pods -A -o name",
            "get claims -A -o name")) {
      assertThat(live.cli.rows(report))
          .as(report)
          .containsExactlyInAnyOrderElementsOf(fresh.cli.rows(report));
    }
    // A snapshot that changes nothing makes every finding count at once.
    send("{ended: true}");
    List<String> changes = live.history("tenant=ml&type=pod.placed");
    live.load(snapshot, "--kinds", "pods,resourceclaims,resourceslices,csinodes");
    assertThat(live.history("tenant=ml&type=pod.placed")).isEqualTo(changes);
    assertThat(Cluster.column(live.cluster.audit("/findings"), "/kind"))
        .containsExactlyInAnyOrderElementsOf(
            Cluster.column(fresh.cluster.audit("/findings"), "/kind"));
    assertThat(live.history(""))
        .contains(
            "share.allocated",
            "share.released",
            "pod.nominated",
            "pod.resize.deferred",
            "pod.finished",
            "pod.deleted",
            "node.lost");
    live.cli.out("verify");
    live.cli.out("compare");
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void change() {
    String name = "w" + random.nextInt(5);
    String yaml =
        switch (random.nextInt(10)) {
          case 0 -> Kube.node("node-a", oneOf("True", "True", "Unknown"));
          case 1 ->
              Manifests.slice(
                  "node-a",
                  1,
                  Manifests.wholeGpu("gpu-0", "80Gi"),
                  Manifests.wholeGpu(oneOf("gpu-1", "gpu-2"), "80Gi"));
          case 2 ->
              "{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: node-a}, spec: {drivers: [{name: disk, nodeID: a, allocatable: {count: %s}}]}}"
                  .formatted(oneOf("1", "5"));
          case 3, 4, 5 -> claim(name);
          default -> pod(name);
        };
    String json = Kube.asJson(yaml).get(0);
    if (random.nextInt(5) > 0 || json.contains("\"Node\"")) {
      put(json);
    } else if (cluster.containsKey(keyOf(json))) {
      watch(json).add("{\"deleted\":" + cluster.remove(keyOf(json)) + "}");
    }
  }

  private String claim(String name) {
    String claim =
        Kube.claim(name, "").replace("device: gpu-0", "device: " + oneOf("gpu-0", "gpu-1"));
    return random.nextInt(4) == 0 ? claim.substring(0, claim.indexOf("status:")) : claim;
  }

  /** It keeps its UID only while it moves on as a real pod can. */
  private String pod(String name) {
    String old = cluster.get("Pod ml/" + name);
    String spec =
        "resourceClaims: [{name: gpu, resourceClaimName: %s}], %s"
            .formatted(name, Workloads.mounting("disk-" + name.charAt(1) % 2));
    boolean bound = random.nextInt(4) > 0;
    String status =
        !bound
            ? oneOf("phase: Pending", "phase: Pending, nominatedNodeName: node-a")
            : oneOf(
                "phase: Running",
                "phase: Running",
                "phase: Succeeded",
                "phase: Running, conditions: [{type: PodResizePending, status: 'True', reason: %s, lastTransitionTime: '%s'}], containerStatuses: [{name: app, allocatedResources: {cpu: 1}, resources: {requests: {cpu: 1}}}]"
                    .formatted(oneOf("Deferred", "Infeasible"), Kube.CREATED));
    boolean same =
        old != null && !old.contains("Succeeded") && (bound || !old.contains("\"nodeName\""));
    String uid =
        same
            ? JsonMapper.shared().readTree(old).at("/metadata/uid").asString()
            : new UUID(random.nextLong(), random.nextLong()).toString();
    return Kube.pod(
            name,
            "",
            "nvidia.com/gpu: 1, cpu: " + oneOf("2", "3"),
            spec + (bound ? ", nodeName: node-a" : ""),
            status)
        .replace(Kube.uid(name), uid);
  }

  private static String keyOf(String json) {
    JsonNode object = JsonMapper.shared().readTree(json);
    JsonNode namespace = object.at("/metadata/namespace");
    return object.get("kind").asString()
        + " "
        + (namespace.isString() ? namespace.asString() + "/" : "")
        + object.at("/metadata/name").asString();
  }

  private Deque<String> watch(String json) {
    return watches.computeIfAbsent(keyOf(json).split(" ")[0], unused -> new ArrayDeque<>());
  }

  private void put(String json) {
    cluster.put(keyOf(json), json);
    watch(json).add("{\"object\":" + json + "}");
  }

  private void deliver(Deque<String> watch) {
    send("{\"items\":" + watch + "}");
    watch.clear();
  }

  private void relist() {
    feed =
        Cluster.expect(201, live.cluster.send("POST", "/feeds", "{}")).json().get("id").asString();
    watches.forEach(
        (kind, watch) -> {
          List<String> keys =
              cluster.keySet().stream().filter(key -> key.startsWith(kind + " ")).toList();
          send(
              "{listed: {kind: "
                  + kind
                  + ", keys: "
                  + keys.stream().map(key -> key.split(" ")[1]).toList()
                  + "}}");
          watch.clear();
          keys.forEach(key -> watch.add("{\"object\":" + cluster.get(key) + "}"));
          deliver(watch);
        });
    send("{current: true}");
  }

  private void send(String batch) {
    Reply reply = Cluster.expect(200, live.cluster.send("POST", "/feeds/" + feed, batch));
    assertThat(reply.json().get("warnings")).isEmpty();
  }
}
