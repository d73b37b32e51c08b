package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The drivers, owners and operators of a {@link RandomHistory}, once its shares have lives. Its
 * timeouts are short at first, and afterwards so long that nothing happens by itself any more.
 */
final class RandomDrivers {
  private static final String STEADY = "steady";

  private final Random random;
  private final Cluster cluster;
  private boolean hasty;

  RandomDrivers(Random random, Cluster cluster) {
    this.random = random;
    this.cluster = cluster;
  }

  /**
   * Two nodes are watched, and lost together. One returns, and the other is fenced. The third is
   * drained.
   */
  void play(int steps, Runnable allocate) {
    setTimeouts(true);
    List<String> watched = RandomHistory.NODES.subList(0, 2);
    watched.forEach(node -> heartbeat(node, 86_400));
    takeRareSteps();
    steps(steps / 2, allocate);
    setTimeouts(false);
    watched.forEach(node -> heartbeat(node, 1));
    Cluster.eventually(
        () -> assertThat(cluster.get("/reclaiming").json().get("lostNodes").asInt()).isEqualTo(2));
    steps(steps / 6, allocate);
    heartbeat("node-a", 86_400);
    expect(200, cluster.send("POST", "/nodes/node-b/fence?reason=powered+off", null));
    expect(409, cluster.send("DELETE", "/nodes/node-b/fence", null));
    expect(200, cluster.send("DELETE", "/reclaiming/halt", null));
    steps(steps / 3, allocate);
    expect(200, cluster.send("POST", "/nodes/node-c/drain", null));
  }

  /** Timeouts make each run differ, so what tests rely on is not left to chance. */
  private void takeRareSteps() {
    String path = "/namespaces/ml/claims/" + STEADY;
    String id =
        Cluster.shareId(expect(201, cluster.ask("node=node-a", Manifests.claim(STEADY, "4Gi"))));
    String doomed =
        Cluster.shareId(expect(201, cluster.ask("node=node-a", Manifests.claim("doomed", "4Gi"))));
    report(doomed, "Enforced");
    report(doomed, "Failed");
    report("stray-0", "Enforced");
    expect(200, cluster.send("POST", path + "/renew", "{\"ttlSeconds\": 86400}"));
    expect(409, cluster.send("POST", path + "/resize", size(1_000)));
    setTimeouts(false);
    expect(202, cluster.send("POST", path + "/resize", size(8)));
    expect(
        200,
        cluster.send(
            "POST", "/shares/" + id + "/status", "{\"state\": \"Enforced\", \"generation\": 2}"));
    setTimeouts(true);
  }

  private void report(String id, String state) {
    expect(
        200,
        cluster.send(
            "POST",
            "/shares/" + id + "/status",
            "{\"node\": \"node-a\", \"state\": \"" + state + "\"}"));
  }

  private static String size(int gibibytes) {
    return "{\"requests\": {\"gpu\": {\"memory\": \"" + gibibytes + "Gi\"}}}";
  }

  private void steps(int steps, Runnable allocate) {
    for (int step = 0; step < steps; step++) {
      List<JsonNode> claims =
          cluster.list("/claims?state=Allocated").stream()
              .filter(claim -> !claim.at("/metadata/name").asString().equals(STEADY))
              .toList();
      if (claims.isEmpty() || step % 4 == 0) {
        allocate.run();
      } else if (step % 4 == 1) {
        change(pick(claims));
      } else {
        report();
      }
    }
  }

  private void setTimeouts(boolean shortOnes) {
    hasty = shortOnes;
    String time = hasty ? "1s" : "30d";
    String annotations =
        Stream.of(
                "resize-timeout: " + time,
                "enforce-timeout: " + time,
                "use-timeout: " + time,
                "max-attempts: '2'",
                "enforcement: enforced")
            .map(each -> "shareledger.dev/" + each)
            .collect(Collectors.joining(", "));
    expect(
        200,
        cluster.apply(
            Manifests.GPU_CLASS.replace(
                    "{name: gpu}", "{name: gpu, annotations: {" + annotations + "}}")
                + RandomHistory.A100_CLASS.replace(
                    "{name: a100}",
                    "{name: a100, annotations: {shareledger.dev/resize-timeout: 30d, shareledger.dev/max-attempts: '2'}}")));
    expect(
        200,
        cluster.send(
            "PUT", "", "{\"settings\": {\"leakSeconds\": \"" + (hasty ? 1 : 999_999) + "\"}}"));
  }

  private void heartbeat(String node, int lease) {
    expect(
        200,
        cluster.send("POST", "/nodes/" + node + "/heartbeat", "{\"leaseSeconds\": " + lease + "}"));
  }

  private void change(JsonNode claim) {
    String path =
        "/namespaces/"
            + claim.at("/metadata/namespace").asString()
            + "/claims/"
            + claim.at("/metadata/name").asString();
    String size = size(pick(List.of(2, 4, 7, 12)));
    Reply reply =
        switch (random.nextInt(9)) {
          case 0, 1 -> cluster.send("DELETE", path + "?reason=done", null);
          case 2 -> cluster.send("POST", path + "/migration", size);
          case 3 -> cluster.send("POST", path + "/renew", "{\"ttlSeconds\": 86400}");
          case 4 ->
              cluster.send(
                  "POST",
                  "/shares/"
                      + claim.at("/status/ledger/shares/0/id").asString()
                      + "/release?reason=stuck",
                  null);
          default -> cluster.send("POST", path + "/resize", size);
        };
    assertThat(reply.status()).as("%s", reply).isIn(200, 202, 404, 409);
  }

  /** Mostly answers an assignment that waits for it. The list is read without a heartbeat. */
  private void report() {
    String node = pick(List.of("node-a", "node-a", "node-b", "node-c"));
    List<JsonNode> all =
        cluster
            .get("/nodes/" + node + "/assignments?dryRun=true")
            .json()
            .path("shares")
            .valueStream()
            .filter(share -> !share.path("claim").asString("").equals(STEADY))
            .toList();
    List<JsonNode> due =
        all.stream()
            .filter(
                each ->
                    each.has("previousLimits") || each.get("action").asString().equals("Remove"))
            .toList();
    ObjectNode report =
        JsonMapper.shared().createObjectNode().put("node", node).put("state", "Enforced");
    String id = "stray-" + random.nextInt(2);
    if (!all.isEmpty() && random.nextInt(10) > 0) {
      JsonNode share = pick(due.isEmpty() || random.nextInt(3) == 0 ? all : due);
      id = share.get("id").asString();
      answer(report, share);
    }
    Reply reply = cluster.send("POST", "/shares/" + id + "/status", report.toString());
    assertThat(reply.status()).as("%s", reply).isEqualTo(200);
  }

  private void answer(ObjectNode report, JsonNode share) {
    share
        .path("generation")
        .asOptional()
        .ifPresent(generation -> report.set("generation", generation));
    int luck = random.nextInt(10);
    if (share.get("action").asString().equals("Remove") || luck == 0) {
      report.put("state", "Removed");
    } else if (luck < 3) {
      report.put("state", "Failed").put("retryable", hasty && luck == 1).put("message", "no room");
    } else if (luck == 3) {
      report.putObject("limits").put("memory", "1Gi");
    } else {
      report.put("used", luck > 6).set("limits", share.get("limits"));
      if (luck % 2 == 0) {
        report
            .put("health", pick(List.of("Healthy", "Unhealthy")))
            .put("healthMessage", "at " + luck);
      }
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
