package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One cluster with a seeded, eventful past, made through the public routes. Slices shrink, lose
 * devices, vanish and return, cards move between slots, nodes go, and claim names are reused. Then
 * {@link RandomDrivers} take part. Tests share it, so they must not send it commands. {@code
 * -Dseed=} and {@code -Dsteps=} vary it.
 */
public final class RandomHistory {
  public static final long SEED = Long.getLong("seed", 3);
  public static final List<String> TENANTS = List.of("ml", "ml-ops", "web");
  public static final List<String> ACTORS = List.of("portal", "batch", "ci");
  public static final List<String> NODES = List.of("node-a", "node-b", "node-c");

  /** The first selects every device, the second only the model a100. */
  public static final List<String> CLASSES = List.of("gpu", "a100");

  private static final int STEPS = Integer.getInteger("steps", 260);
  static final String A100_CLASS =
      """
      ---
      apiVersion: resource.k8s.io/v1
      kind: DeviceClass
      metadata: {name: a100}
      spec: {selectors: [{cel: {expression: 'device.attributes["gpu.example.com"].model == "a100"'}}]}
      """;
  private static RandomHistory shared;

  private final Random random = new Random(SEED);
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Cluster.with(ledger, Manifests.GPU_CLASS + A100_CLASS);
  private final List<Cluster> actors =
      ACTORS.stream().map(actor -> as(actor, "platform", List.of("*"))).toList();
  private final List<JsonNode> events;
  private int generation;

  private RandomHistory() {
    expect(200, cluster.apply(Manifests.namespace("ml") + Manifests.namespace("web")));
    NODES.forEach(node -> publish(node, 40, 3));
    for (int step = 0; step < STEPS; step++) {
      if (step % 10 == 9) {
        changeInventory(step / 10);
      } else if (random.nextInt(5) < 3) {
        allocate();
      } else {
        expect(200, pick(actors).release(pick(TENANTS), claimName()));
      }
      if (step % 60 == 0) {
        // So that some shares begin and end in one batch of the view, and others in two.
        awaitViews();
      }
    }
    NODES.forEach(node -> publish(node, 96, 3));
    new RandomDrivers(random, cluster).play(2 * STEPS / 3, this::allocate);
    awaitViews();
    events =
        Tables.of(ledger.database(), cluster).eventsFrom(0).stream()
            .map(JsonMapper.shared()::readTree)
            .toList();
  }

  public static synchronized RandomHistory shared() {
    if (shared == null) {
      shared = new RandomHistory();
    }
    return shared;
  }

  /** As its admin sees it. Its views have caught up. */
  public Cluster cluster() {
    return cluster;
  }

  /** As an auditor of only these tenants sees it. */
  public Cluster auditorOf(String... tenants) {
    return as("auditor", "auditor", List.of(tenants));
  }

  /** The whole log. An event's index is its position. */
  public List<JsonNode> events() {
    return events;
  }

  public Instant time(int position) {
    return Instant.parse(events.get(position).get("time").asString());
  }

  /** The last event at or before a time, or -1. The events of one command share their time. */
  public int positionAt(Instant time) {
    int position = events.size() - 1;
    while (position >= 0 && time(position).isAfter(time)) {
      position--;
    }
    return position;
  }

  /** Such as {@code share.allocated}. */
  public static String type(JsonNode event) {
    return event.get("type").asString().replaceAll("^dev\\.shareledger\\.|\\.v\\d+$", "");
  }

  private void allocate() {
    String claim =
        """
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: %s, labels: {%s}}
        spec:
          devices:
            requests:
            - {name: gpu, exactly: {deviceClassName: %s, count: %d, capacity: {requests: {memory: %dGi%s}}}}
        """
            .formatted(
                claimName(),
                pick(
                    List.of(
                        "",
                        "project: atlas",
                        "project: borealis",
                        "project: atlas, example.com/tier: gold")),
                pick(CLASSES),
                pick(List.of(1, 1, 1, 2)),
                pick(List.of(3, 4, 5, 8, 10, 13, 20, 36, 50)),
                pick(List.of("", "", "", ", compute: 25")));
    String query =
        pick(List.of("", "", "?onBehalfOf=team-lead&reference=OPS-7", "?node=" + pick(NODES)));
    Reply reply =
        pick(actors).send("POST", "/namespaces/" + pick(TENANTS) + "/claims" + query, claim);
    assertThat(reply.status()).as("%s", reply).isIn(200, 201, 409);
  }

  /** The kinds take turns, so that every seed has them all. */
  private void changeInventory(int turn) {
    String node = pick(NODES);
    switch (turn % 8) {
      case 0 -> publish(node, 16, 3);
      case 2 -> publish(node, 40, 1);
      case 3 -> delete("/resourceslices/" + node);
      case 5 -> delete("/nodes/" + node);
      case 6 -> delete("/namespaces/" + pick(TENANTS));
      case 1 -> publish(node, 48, 3);
      default -> NODES.forEach(each -> publish(each, 40, 3));
    }
  }

  private void delete(String path) {
    Reply reply = cluster.send("DELETE", path, null);
    assertThat(reply.status()).as("%s", reply).isIn(200, 404, 409);
  }

  /** Slot 0 is shared in steps, slot 1 freely and with a second capacity, and slot 2 not at all. */
  private void publish(String node, int gibibytes, int count) {
    // Now and then the cards of slots 0 and 1 change places.
    int swap = random.nextInt(4) == 0 ? 1 : 0;
    String form =
        "{name: gpu-%d, allowMultipleAllocations: %b, attributes: {uuid: {string: GPU-%s-%d}, model: {string: %s}},"
            + " capacity: {memory: {value: %dGi%s}%s}}";
    String steps = ", requestPolicy: {default: 4Gi, validRange: {min: 4Gi, step: 4Gi}}";
    String compute = ", compute: {value: 100, requestPolicy: {default: 10, validRange: {min: 10}}}";
    List<String> devices =
        List.of(
            String.format(form, 0, true, node, swap, "a100", gibibytes, steps, ""),
            String.format(form, 1, true, node, 1 - swap, "l4", gibibytes, "", compute),
            String.format(form, 2, false, node, 2, "a100", gibibytes, "", ""));
    expect(
        200,
        cluster.apply(
            Manifests.node(node)
                + Manifests.slice(
                    node, ++generation, devices.subList(0, count).toArray(String[]::new))));
  }

  private void awaitViews() {
    long position = cluster.position();
    Cluster.eventually(() -> expect(200, cluster.query("/events?limit=1&atLeast=" + position)));
  }

  private Cluster as(String subject, String role, List<String> tenants) {
    String token =
        ledger
            .tokens()
            .mint(
                subject,
                List.of(role),
                List.of(cluster.name()),
                tenants,
                null,
                Duration.ofHours(2));
    return new Cluster(ledger.as(token), cluster.name());
  }

  private String claimName() {
    return "c" + random.nextInt(6);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
