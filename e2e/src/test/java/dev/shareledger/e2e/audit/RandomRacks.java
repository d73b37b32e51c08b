package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A seeded past of partitions that share counters, devices that several nodes reach, reserves,
 * taints, the queue, admin access, and adopted claims that conflict. Tests share it, so they must
 * not send it commands. Every device has its own {@code index}, and amounts are whole Gi.
 */
public final class RandomRacks {
  private static final List<String> NODES = List.of("n0", "n1", "n2");
  private static final List<String> POOLS = List.of("card", "rack", "mixed");
  private static final List<String> REACHES =
      List.of(
          "nodeName: n1",
          "nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [r1]}]}]}",
          "allNodes: true",
          "nodeName: n2");
  private static final String OBJECT = "---\n{apiVersion: %s, kind: %s, metadata: {%s}%s}\n";
  private static final String DRA = "resource.k8s.io/v1";

  private static RandomRacks shared;

  private final Random random = new Random(RandomHistory.SEED);
  private final Cluster cluster = Cluster.with(TestLedger.shared(), Manifests.GPU_CLASS);
  private final List<JsonNode> events;
  private int generation;

  private RandomRacks() {
    expect(200, cluster.send("PUT", "", "{\"settings\": {\"queueOvertakes\": \"0\"}}"));
    apply(
        "v1", "Namespace", "name: ops, labels: {resource.kubernetes.io/admin-access: 'true'}", "");
    apply(
        DRA,
        "ResourceClaimTemplate",
        "name: one, namespace: ml",
        ", spec: {spec: " + spec(1, "") + "}");
    apply(DRA, "ResourceClaim", "name: later, namespace: ml", ", spec: " + spec(1, ""));
    NODES.forEach(node -> node(node, false, "r1"));
    POOLS.forEach(pool -> publish(pool, 20, ""));
    conflicts();
    for (int step = 0; step < Integer.getInteger("steps", 150); step++) {
      if (step % 4 == 3) {
        change(step / 4);
      } else {
        claim("c" + random.nextInt(8));
      }
    }
    cluster.audit("/findings");
    events =
        Tables.of(TestLedger.shared().database(), cluster).eventsFrom(0).stream()
            .map(JsonMapper.shared()::readTree)
            .toList();
  }

  public static synchronized RandomRacks shared() {
    if (shared == null) {
      shared = new RandomRacks();
    }
    return shared;
  }

  /** As its admin sees it. Its views have caught up. */
  public Cluster cluster() {
    return cluster;
  }

  /** The whole log. An event's index is its position. */
  public List<JsonNode> events() {
    return events;
  }

  /** So that every seed has each kind of finding, and a ShareID that is used again. */
  private void conflicts() {
    adopt(0, "card", 0, false);
    adopt(1, "card", 0, false);
    adopt(2, "card", 1, true);
    adopt(2, "rack", 9, true);
    expect(200, cluster.release("web", "a0"));
    expect(200, cluster.release("web", "a1"));
  }

  private void claim(String name) {
    String claim = OBJECT.formatted(DRA, "ResourceClaim", "name: " + name, ", spec: %s");
    int size = 1 + random.nextInt(12);
    Reply reply =
        switch (random.nextInt(10)) {
          case 0, 1, 2 -> cluster.release(pick(List.of("ml", "ml", "ops")), name);
          case 3 -> cluster.allocate("ops", claim.formatted(spec(1, ", adminAccess: true")));
          case 4 ->
              cluster.allocate(
                  "ml", claim.formatted(spec(size, ", tolerations: [{operator: Exists}]")));
          case 5, 6 ->
              cluster.send(
                  "POST",
                  "/namespaces/ml/claims?queue=true",
                  claim.formatted(spec(size, ", count: 3")));
          default ->
              cluster.send(
                  "POST",
                  "/namespaces/ml/claims?node=" + pick(NODES),
                  claim.formatted(spec(size, "")));
        };
    assertThat(reply.status()).as("%s", reply).isIn(200, 201, 202, 409);
  }

  private static String spec(int gibibytes, String more) {
    return "{devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: %dGi}}%s}}]}}"
        .formatted(gibibytes, more);
  }

  /** The kinds take turns, so that every seed has them all. */
  private void change(int turn) {
    String pool = pick(POOLS);
    switch (turn % 12) {
      case 0, 6 -> adopt(random.nextInt(3), pool, random.nextInt(5), random.nextBoolean());
      case 1, 8 ->
          apply(
              DRA,
              "DeviceClass",
              "name: reserving-%d, annotations: {shareledger.dev/reserve: 'memory=%dGi'}"
                  .formatted(turn % 2, 1 + random.nextInt(3)),
              ", spec: {selectors: [{cel: {expression: 'device.attributes[\"gpu.example.com\"].model == \"%s\"'}}]}"
                  .formatted(pick(List.of("a100", "l4"))));
      case 2, 7 ->
          apply(
              "resource.k8s.io/v1alpha3",
              "DeviceTaintRule",
              "name: rule-" + turn % 2,
              ", spec: {taint: {key: example.com/hot, effect: %s}, deviceSelector: {%s}}"
                  .formatted(
                      pick(List.of("NoSchedule", "NoExecute", "None")),
                      pick(
                          List.of(
                              "pool: " + pool,
                              "device: gpu-1",
                              "pool: " + pool + ", device: gpu-2",
                              "pool: " + pool + ", deviceClassName: reserving-1"))));
      case 3 -> publish(pool, pick(List.of(8, 12)), "");
      case 4 -> node(pick(NODES), random.nextInt(3) == 0, pick(List.of("r1", "r2", "r2")));
      case 5 -> publish(pool, 20, pick(List.of("missing set", "missing counter", "repeated set")));
      case 9 -> cluster.send("DELETE", "/devicetaintrules/rule-" + random.nextInt(2), null);
      case 10 -> cluster.release("web", "a" + random.nextInt(3));
      default -> POOLS.forEach(each -> publish(each, 20, ""));
    }
  }

  private void node(String name, boolean cordoned, String rack) {
    apply(
        "v1",
        "Node",
        "name: %s, labels: {rack: %s}".formatted(name, rack),
        ", spec: {unschedulable: %b}".formatted(cordoned));
  }

  /** Each of these claims always comes with the same ShareID. */
  private void adopt(int number, String pool, int device, boolean shared) {
    expect(200, cluster.release("web", "a" + number));
    String share =
        shared
            ? ", shareID: 00000000-0000-4000-8000-00000000000%d, consumedCapacity: {memory: 7Gi}"
                .formatted(number)
            : "";
    apply(
        DRA,
        "ResourceClaim",
        "name: a%d, namespace: web".formatted(number),
        ", spec: %s, status: {allocation: {devices: {results: [{request: gpu, driver: gpu.example.com, pool: %s, device: gpu-%d%s}]}}}"
            .formatted(spec(7, ""), pool, device, share));
  }

  /** Device 0 is a whole card, 1 and 2 are its halves, and 3 draws on nothing. */
  private void publish(String pool, int gibibytes, String flaw) {
    List<String> devices = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      int size = i == 0 ? 20 : pick(List.of(10, 10, 10, 8));
      String draws =
          ", consumesCounters: [{counterSet: %s, counters: {%s: {value: %dGi}}}]"
              .formatted(
                  flaw.equals("missing set") && i == 1 ? "other" : "card",
                  flaw.equals("missing counter") && i == 1 ? "other" : "memory",
                  size);
      devices.add(
          "{name: gpu-%d, allowMultipleAllocations: %b, attributes: {index: {int: %d}, model: {string: %s}}, capacity: {memory: {value: %dGi}}%s%s%s}"
              .formatted(
                  i,
                  i % 2 == 1,
                  POOLS.indexOf(pool) * 10 + i,
                  pick(List.of("a100", "l4")),
                  size,
                  i < 3 ? draws : "",
                  random.nextInt(8) == 0
                      ? ", taints: [{key: example.com/ecc, value: bad, effect: NoSchedule}]"
                      : "",
                  pool.equals("mixed") ? ", " + REACHES.get(i) : ""));
    }
    String reach = pool.equals("card") ? "nodeName: n0" : REACHES.get(1);
    String counters =
        "sharedCounters: [{name: card, counters: {memory: {value: %dGi}}}]".formatted(gibibytes);
    String slice =
        ", spec: {driver: gpu.example.com, pool: {name: %s, generation: %d, resourceSliceCount: %d}, %%s, %%s}"
            .formatted(pool, ++generation, flaw.equals("repeated set") ? 3 : 2);
    BinaryOperator<String> named =
        (name, spec) -> OBJECT.formatted(DRA, "ResourceSlice", "name: " + pool + name, spec);
    expect(
        200,
        cluster.apply(
            named.apply("-counters", slice.formatted(reach, counters))
                + named.apply(
                    "-devices",
                    slice.formatted(
                        pool.equals("mixed") ? "perDeviceNodeSelection: true" : reach,
                        "devices: " + devices))
                + (flaw.equals("repeated set")
                    ? named.apply("-more", slice.formatted(reach, counters))
                    : "")));
  }

  private void apply(String version, String kind, String metadata, String rest) {
    expect(200, cluster.apply(OBJECT.formatted(version, kind, metadata, rest)));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
