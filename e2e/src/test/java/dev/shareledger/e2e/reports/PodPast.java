package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A cluster whose pods have been through resizes and faults, and that no test changes any more. */
public final class PodPast {
  private static final String WEB = "/namespaces/shop/pods/web";
  private static PodPast shared;

  private final Map<String, Long> moments = new HashMap<>();
  private final Cluster cluster =
      Cluster.with(
          TestLedger.shared(),
          Manifests.fleet(Manifests.sharedGpu("gpu-0", "40Gi"))
              + node("big", "4")
              + node("big-2", "8")
              + "\n---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {team: sales}}}\n");
  private final List<JsonNode> events;

  public static synchronized PodPast shared() {
    if (shared == null) {
      shared = new PodPast();
    }
    return shared;
  }

  private PodPast() {
    place("ml", "side", "big-2", "500m");
    place("ml", "batch", "big", "2");
    mark("placed", place("shop", "web", "big", "1"));
    expect(
        409,
        cluster.send(
            "POST", "/namespaces/shop/pods", pod("huge", "nodeName: big", resources("3"))));
    grow();
    fail();
    shareACard();
    send(
        "POST",
        "/namespaces/ml/rollouts",
        "{name: more, selector: {app: side}, settleSeconds: 0, containers: [{name: app, resources: "
            + resources("600m")
            + "}]}");
    eventually(
        () -> assertThat(cluster.get("/namespaces/ml/rollouts/more").text()).contains("Succeeded"));
    events = cluster.audit("/events");
  }

  private void grow() {
    report(1, "1");
    mark("deferred", resize("3"));
    mark("room", send("DELETE", "/namespaces/ml/pods/batch", null));
    mark("accepted", await("pod.resize.accepted", 1));
    mark("completed", report(2, "3"));
    mark("shrunk", send("POST", "/apply", node("big", "2")));
    mark("grown", send("POST", "/apply", node("big", "4")));
  }

  private void fail() {
    resize("4");
    mark("mismatch", report(3, "5"));
    mark("cleared", send("POST", WEB + "/resize/clear", null));
    send("PUT", "", "{settings: {resizeSeconds: '1'}}");
    resize("2");
    mark("timedOut", await("pod.resize.failed", 2));
    mark("deleted", send("DELETE", WEB + "?gracePeriodSeconds=0", null));
    mark("gone", send("DELETE", "/nodes/big-2", null));
    send("POST", "/apply", node("big-2", "8"));
  }

  /** One claim is granted for each of two pods in turn. */
  private void shareACard() {
    send(
        "POST",
        "/apply",
        Manifests.claim("card", "10Gi").replace("{name: card}", "{name: card, namespace: ml}"));
    for (String name : List.of("train", "serve")) {
      mark(
          "gpu",
          send(
              "POST",
              "/namespaces/ml/pods",
              pod(
                  name,
                  "resourceClaims: [{name: gpu, resourceClaimName: card}]",
                  "{claims: [{name: gpu}]}")));
      send("DELETE", "/namespaces/ml/pods/" + name, null);
    }
  }

  private long send(String method, String path, String body) {
    Reply reply = cluster.send(method, path, body);
    assertThat(reply.status()).as("%s", reply).isBetween(200, 202);
    return reply.position();
  }

  private long place(String namespace, String name, String node, String cpu) {
    return send(
        "POST",
        "/namespaces/" + namespace + "/pods",
        pod(name, "nodeName: " + node, resources(cpu)));
  }

  private long resize(String cpu) {
    return send(
        "POST", WEB + "/resize", "{containers: [{name: app, resources: " + resources(cpu) + "}]}");
  }

  private long report(int generation, String cpu) {
    return send(
        "POST",
        WEB + "/status",
        "{observedGeneration: %d, phase: Running, containerStatuses: [{name: app, ready: true, restartCount: 0, workingSet: 700Mi, cpuThrottledSeconds: 12, resources: %s}]}"
            .formatted(generation, resources(cpu)));
  }

  /** The position of the last of so many events of a type. */
  private long await(String type, int count) {
    eventually(() -> assertThat(cluster.audit("/events?type=" + type)).hasSize(count));
    return Long.parseLong(
        cluster.audit("/events?type=" + type).get(count - 1).get("sequence").asString());
  }

  private static String node(String name, String cpu) {
    return "\n---\n{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {allocatable: {cpu: '%s', memory: 16Gi}}}\n"
        .formatted(name, cpu);
  }

  private static String pod(String name, String spec, String resources) {
    return "{apiVersion: v1, kind: Pod, metadata: {name: %1$s, labels: {app: %1$s}}, spec: {%2$s, containers: [{name: app, image: app, resources: %3$s}]}}"
        .formatted(name, spec, resources);
  }

  private static String resources(String cpu) {
    return "{requests: {cpu: '%1$s', memory: 1Gi}, limits: {cpu: '%1$s', memory: 1Gi}}"
        .formatted(cpu);
  }

  private void mark(String moment, long position) {
    moments.put(moment, position);
  }

  public Cluster cluster() {
    return cluster;
  }

  List<JsonNode> events() {
    return events;
  }

  long at(String moment) {
    return moments.get(moment);
  }

  Instant timeOf(String moment) {
    return Instant.parse(events.get((int) at(moment)).get("time").asString());
  }

  BigDecimal secondsBetween(String from, String to) {
    return BigDecimal.valueOf(Duration.between(timeOf(from), timeOf(to)).toNanos(), 9);
  }
}
