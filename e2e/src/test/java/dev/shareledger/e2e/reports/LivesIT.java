package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.openapi.Contract;
import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the reports say of shares that drivers hold, lose and leak. */
class LivesIT {
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster =
      Cluster.with(ledger, Manifests.fleet(sharedGpu("gpu-0", "40Gi"), sharedGpu("gpu-1", "30Gi")));

  private Reply post(String path, String body) {
    Reply reply = cluster.send("POST", path, body);
    assertThat(reply.status()).as("%s", reply).isIn(200, 202);
    return reply;
  }

  private String grant(String namespace, String name) {
    return Cluster.shareId(expect(201, cluster.allocate(namespace, claim(name, "5Gi"))));
  }

  private void report(String id, String state, String more) {
    post(
        "/shares/" + id + "/status",
        "{\"node\": \"node-a\", \"state\": \"" + state + "\"" + more + "}");
  }

  private void heartbeat(int lease) {
    post("/nodes/node-a/heartbeat", "{\"leaseSeconds\": " + lease + "}");
  }

  private void annotate(String annotations) {
    expect(
        200,
        cluster.apply(
            Manifests.GPU_CLASS.replace(
                "{name: gpu}", "{name: gpu, annotations: {" + annotations + "}}")));
  }

  private JsonNode share(String id) {
    return cluster.audit("/shares?shareId=" + id).get(0);
  }

  private JsonNode finding(String kind) {
    List<JsonNode> found = cluster.audit("/findings?kind=" + kind);
    assertThat(found).hasSize(1);
    return found.get(0);
  }

  private static String texts(JsonNode json, String... pointers) {
    return Stream.of(pointers)
        .map(pointer -> json.at(pointer).asString("-"))
        .collect(Collectors.joining(" "));
  }

  @Test
  void eachFlagIsAFindingThatSaysWhatItWaitsFor() {
    expect(200, cluster.send("PUT", "", "{\"settings\": {\"leakSeconds\": \"1\"}}"));
    annotate("shareledger.dev/resize-timeout: 1s");
    heartbeat(3_600);
    String leaked = grant("ml", "leaked");
    long released =
        cluster.send("DELETE", "/namespaces/ml/claims/leaked?reason=done", null).position();
    String drifting = grant("web", "drifting");
    report(drifting, "Enforced", ", \"limits\": {\"memory\": \"6Gi\"}");
    report(grant("ml", "growing"), "Enforced", "");
    post(
        "/namespaces/ml/claims/growing/resize", "{\"requests\": {\"gpu\": {\"memory\": \"8Gi\"}}}");
    annotate("shareledger.dev/enforce-timeout: 1s, shareledger.dev/use-timeout: 1s");
    grant("ml", "idle");
    report("stray", "Enforced", ", \"limits\": {\"memory\": \"1Gi\"}");
    expect(200, cluster.send("PUT", "/reclaiming/halt", null));

    eventually(
        () ->
            assertThat(column(cluster.audit("/findings"), "/kind"))
                .containsExactlyInAnyOrder(
                    "Drift",
                    "Leak",
                    "NeverEnforced",
                    "NeverUsed",
                    "ResizeUnconfirmed",
                    "Orphan",
                    "ReclaimingHalted"));
    Contract.check(Described.operation("listFindings"), 200, cluster.query("/findings"));
    Contract.check(Described.operation("listShares"), 200, cluster.query("/shares"));
    JsonNode leak = finding("Leak");
    assertThat(leak.get("since"))
        .isEqualTo(cluster.audit("/events?after=" + (released - 1)).get(0).get("time"));
    assertThat(leak.get("ageSeconds").asLong()).isPositive();
    assertThat(texts(leak, "/blocker"))
        .isEqualTo("Driver gpu.example.com on node-a has not reported Removed.");
    assertThat(texts(finding("Drift"), "/granted", "/limits", "/blocker"))
        .isEqualTo("memory=5Gi memory=6Gi -");
    assertThat(texts(finding("ResizeUnconfirmed"), "/blocker")).endsWith("the limits memory=5Gi.");
    assertThat(texts(finding("Orphan"), "/node", "/shareId", "/limits"))
        .isEqualTo("node-a stray memory=1Gi");
    assertThat(column(cluster.as(ledger, "auditor", "web").audit("/findings"), "/kind"))
        .containsExactly("Drift");
    assertThat(column(cluster.audit("/findings?shareId=" + leaked), "/kind"))
        .containsExactly("Leak");

    assertEachEnds(leaked, drifting);
  }

  private void assertEachEnds(String leaked, String drifting) {
    post("/shares/" + leaked + "/release?reason=checked+by+hand", null);
    report(drifting, "Enforced", ", \"limits\": {\"memory\": \"5Gi\"}");
    report("stray", "Removed", "");
    expect(200, cluster.send("DELETE", "/reclaiming/halt", null));
    assertThat(column(cluster.audit("/findings"), "/claim"))
        .containsExactlyInAnyOrder("growing", "idle", "idle");
    assertThat(
            texts(
                share(leaked),
                "/state",
                "/ending/cause",
                "/ending/reason",
                "/release/cause",
                "/release/actor",
                "/release/reason"))
        .isEqualTo("Released Deleted done Forced admin checked by hand");
  }

  @Test
  void aPlainReleaseEndsTheFindingsOfAShareThatNobodyWatches() {
    annotate("shareledger.dev/enforce-timeout: 1s");
    grant("ml", "idle");
    eventually(() -> finding("NeverEnforced"));

    expect(200, cluster.release("ml", "idle"));

    assertThat(cluster.audit("/findings")).isEmpty();
  }

  @Test
  void aLostNodesSharesAreStrandedAndItsRoomIsUnschedulable() {
    String id = grant("ml", "train");
    report(id, "Enforced", ", \"health\": \"Healthy\"");
    long enforced = cluster.position();
    heartbeat(1);

    eventually(
        () ->
            assertThat(texts(finding("Stranded"), "/blocker"))
                .isEqualTo("Node node-a has neither returned nor been fenced."));
    assertThat(texts(share(id), "/state", "/health")).isEqualTo("Unknown Unknown");
    assertThat(texts(cluster.audit("/shares?atPosition=" + enforced).get(0), "/state", "/health"))
        .isEqualTo("Enforced Healthy");
    assertThat(
            texts(
                cluster.audit("/capacity").get(0),
                "/obstacle",
                "/capacity/memory/allocated",
                "/capacity/memory/unschedulable"))
        .isEqualTo("lost 5Gi 35Gi");

    post("/nodes/node-a/fence?reason=unplugged", null);
    assertThat(cluster.audit("/findings")).isEmpty();
    assertThat(texts(share(id), "/state", "/release/cause", "/release/reason"))
        .isEqualTo("Released Fenced unplugged");
    assertThat(column(cluster.audit("/capacity"), "/obstacle")).containsExactly("lost", "lost");
  }

  @Test
  void aShareThatIsFreedAfterItsLastFailureStaysFailed() {
    annotate("shareledger.dev/enforcement: enforced");
    String id = grant("ml", "train");
    grant("ml", "other");

    report(id, "Failed", ", \"message\": \"no such profile\"");

    assertThat(cluster.audit("/shares?state=Failed")).containsExactly(share(id));
    assertThat(texts(share(id), "/freed", "/enforcement", "/message", "/release/cause"))
        .isEqualTo("true enforced no such profile Failed");
    assertThat(cluster.audit("/shares?state=Released")).isEmpty();
  }

  @Test
  void fragmentationIsThePartOfWhatIsFreeThatIsOnDevicesInUse() {
    expect(201, cluster.allocate("ml", claim("train", "30Gi")));

    assertThat(
            texts(
                cluster.audit("/capacity?groupBy=cluster").get(0),
                "/capacity/memory/fragmented",
                "/capacity/memory/free"))
        .isEqualTo("10Gi 40Gi");
    eventually(
        () ->
            assertThat(ledger.admin().get("/actuator/prometheus").text())
                .contains(
                    "shareledger_fragmentation_ratio{capacity=\"memory\",cluster=\""
                        + cluster.name()
                        + "\",driver=\"gpu.example.com\"} 0.25"));
  }

  @Test
  void aResizeIsInTheEvidenceOfLaterWindowsAndKeepsTheTenantsLabelsOfTheGrant() {
    String namespace =
        "{apiVersion: v1, kind: Namespace, metadata: {name: ml, labels: {unit: %s}}}";
    expect(200, cluster.apply(namespace.formatted("old")));
    String id = grant("ml", "train");
    expect(200, cluster.apply(namespace.formatted("new")));
    post("/namespaces/ml/claims/train/resize", "{\"requests\": {\"gpu\": {\"memory\": \"8Gi\"}}}");
    grant("ml", "later");
    expect(200, cluster.release("ml", "later"));
    String opens = cluster.audit("/events?claim=later").get(1).get("time").asString();

    assertThat(
            column(
                cluster.audit("/usage?claim=train&groupBy=tenantLabel:unit"), "/tenantLabel:unit"))
        .containsExactly("old");
    eventually(
        () ->
            assertThat(
                    expect(200, cluster.query("/evidence?shareId=" + id + "&from=" + opens)).text())
                .contains("share.allocated", "share.resized"));
  }

  @Test
  void aShareWithMoreEventsThanAPageCanStillBeRead() {
    String id = grant("ml", "train");
    for (int round = 0; round < 20; round++) {
      Together.run(50, i -> post("/namespaces/ml/claims/train/renew", "{\"ttlSeconds\": 3600}"));
    }

    JsonNode story =
        expect(200, cluster.query("/shares/" + id + "?atLeast=" + cluster.position())).json();

    assertThat(story.get("events")).hasSize(1_000);
    assertThat(cluster.audit("/events?shareId=" + id + "&after=" + story.get("moreEventsAfter")))
        .hasSize(1);
  }

  @Test
  void aQuotaIsInItsTenantsDiff() {
    long before = cluster.position();
    expect(
        200,
        cluster.apply(
            "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: ml}, spec: {hard: {count/resourceclaims.resource.k8s.io: 5}}}"));

    assertThat(cluster.as(ledger, "auditor", "ml").audit("/diff?fromPosition=" + before))
        .map(change -> texts(change, "/kind", "/change", "/tenant", "/name"))
        .containsExactly("ResourceQuota Added ml q");
    assertThat(cluster.as(ledger, "auditor", "web").audit("/diff?fromPosition=" + before))
        .isEmpty();
  }
}
