package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.expect;

import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A seeded past of all that makes reports hard: pools of two slices that are published by halves,
 * span nodes and list a device twice; every kind of policy; cordons; classes and labels that
 * change.
 */
final class RandomPools {
  private static final List<String> NODES = List.of("n0", "n1", "n2");
  private static final List<String> POLICIES =
      List.of(
          "",
          ", requestPolicy: {default: 3Gi, validRange: {min: 3Gi, step: 4Gi}}",
          ", requestPolicy: {default: 6Gi, validRange: {min: 6Gi, step: 2Gi, max: 8Gi}}",
          ", requestPolicy: {default: 5Gi, validRange: {min: 5Gi, max: 6Gi}}",
          ", requestPolicy: {default: 4Gi, validValues: [4Gi, 7Gi, 10Gi]}");
  private static final List<String> SECOND_CAPACITIES =
      List.of(
          "",
          ", slots: {value: 3, requestPolicy: {default: 1, validValues: [1]}}",
          ", slots: {value: 9, requestPolicy: {default: 2, validRange: {min: 2, step: 2}}}");
  private static Past shared;

  private final Random random = new Random(RandomHistory.SEED);
  private final Cluster cluster =
      Cluster.with(
          TestLedger.shared(),
          Manifests.GPU_CLASS + NODES.stream().map(Manifests::node).collect(Collectors.joining()));
  private final int[] generations = new int[3];

  static synchronized Past shared() {
    if (shared == null) {
      shared = new RandomPools().make();
    }
    return shared;
  }

  private Past make() {
    IntStream.range(0, generations.length).forEach(this::publish);
    for (int step = 0; step < Integer.getInteger("steps", 200); step++) {
      if (step % 5 == 4) {
        change(step / 5);
      } else if (random.nextInt(4) > 0) {
        String claim = Manifests.claim("c" + random.nextInt(8), 1 + random.nextInt(9) + "Gi");
        cluster.send(
            "POST",
            "/namespaces/" + pick(RandomHistory.TENANTS) + "/claims?node=" + pick(NODES),
            claim);
      } else {
        cluster.release(pick(RandomHistory.TENANTS), "c" + random.nextInt(8));
      }
    }
    // So that some pools end up fit to allocate from, whatever the seed.
    expect(200, cluster.apply(Manifests.node("n0") + Manifests.node("n1")));
    publish(0);
    publish(1);
    cluster.audit("/findings");
    List<JsonNode> events =
        Tables.of(TestLedger.shared().database(), cluster).eventsFrom(0).stream()
            .map(JsonMapper.shared()::readTree)
            .toList();
    return new Past("pools", cluster, Moment.fold(events));
  }

  private void change(int turn) {
    int pool = random.nextInt(generations.length);
    switch (turn % 10) {
      case 0 ->
          expect(
              200,
              cluster.apply(
                  """
          {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: picky}, spec: {selectors:
            [{cel: {expression: 'device.attributes["gpu.example.com"].model == "%s"'}}]}}
          """
                      .formatted(pick(List.of("a100", "l4")))));
      case 1 ->
          expect(
              200,
              cluster.apply(
                  "{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {cost-center: cc%d}}}"
                      .formatted(pick(RandomHistory.TENANTS), turn)));
      case 2 ->
          expect(200, cluster.apply(slice(pool, random.nextInt(2), ++generations[pool], false)));
      case 3 ->
          expect(
              200,
              cluster.apply(
                  "{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {unschedulable: %b}}"
                      .formatted(pick(NODES), turn % 20 == 3)));
      case 5 -> expect(200, cluster.apply(slice(pool, 1, generations[pool], true)));
      case 7 ->
          cluster.send(
              "DELETE",
              pick(List.of("/deviceclasses/picky", "/resourceslices/p" + pool + "-1")),
              null);
      default -> publish(pool);
    }
  }

  private void publish(int pool) {
    generations[pool]++;
    expect(
        200,
        cluster.apply(
            slice(pool, 0, generations[pool], false) + slice(pool, 1, generations[pool], false)));
  }

  private String slice(int pool, int half, int generation, boolean overlapping) {
    List<String> devices = new ArrayList<>();
    for (int i = half * 3 - (overlapping ? 1 : 0);
        i < half * 3 + 2 + random.nextInt(2) || i < 3;
        i++) {
      boolean shareable = random.nextInt(6) > 0;
      devices.add(
          "{name: gpu-%d, allowMultipleAllocations: %b, attributes: {index: {int: %d}%s}, capacity: {memory: {value: %dGi%s}%s}}"
              .formatted(
                  i,
                  shareable,
                  pool * 10 + i,
                  pick(List.of("", ", model: {string: a100}", ", model: {string: l4}")),
                  10 + random.nextInt(25),
                  shareable ? pick(POLICIES) : "",
                  shareable ? pick(SECOND_CAPACITIES) : ""));
    }
    return """
        ---
        {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: p%1$d-%2$d}, spec: {driver: gpu.example.com,
          nodeName: %3$s, pool: {name: p%1$d, generation: %4$d, resourceSliceCount: 2}, devices: [%5$s]}}
        """
        .formatted(
            pool,
            half,
            NODES.get((pool + half) % NODES.size()),
            generation,
            String.join(", ", devices));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
