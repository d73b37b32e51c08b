package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.steppedGpu;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ClaimsIT {
  private final Cluster cluster =
      Cluster.with(TestLedger.shared(), fleet(steppedGpu("gpu-0", "40Gi", "10Gi")));

  @Test
  void aShareRecordsWhoAskedForWhatAndWhy() {
    String policyVersion =
        cluster.get("/resourceslices/node-a").json().at("/metadata/resourceVersion").asString();
    String reason = "it's \"urgent\"; <b>-- größer 🚀";
    String path =
        "/namespaces/ml/claims?onBehalfOf=alice&reference=T-1&reason="
            + URLEncoder.encode(reason, UTF_8);

    Reply granted = expect(201, cluster.send("POST", path, claim("a", "12Gi")));

    assertThat(granted.json().at("/status/allocation/devices/results/0/shareID").asString())
        .isEqualTo(shareId(granted));
    JsonNode share = cluster.audit("/shares").get(0);
    Map.of(
            "/id",
            shareId(granted),
            "/tenant",
            "ml",
            "/claim",
            "a",
            "/requested/memory",
            "12Gi",
            "/granted/memory",
            "20Gi",
            "/policyVersion",
            policyVersion,
            "/actor",
            "admin",
            "/onBehalfOf",
            "alice",
            "/reference",
            "T-1",
            "/reason",
            reason)
        .forEach(
            (pointer, value) ->
                assertThat(share.at(pointer).asString()).as(pointer).isEqualTo(value));
  }

  @Test
  void aChangedPolicyAffectsNewClaimsOnly() {
    Reply before = expect(201, cluster.allocate("ml", claim("before", "1Gi")));
    long changed =
        expect(200, cluster.apply(slice("node-a", 2, steppedGpu("gpu-0", "40Gi", "4Gi"))))
            .position();
    expect(201, cluster.allocate("ml", claim("after", "1Gi")));

    assertThat(cluster.get("/namespaces/ml/claims/before").json()).isEqualTo(before.json());
    List<JsonNode> shares = cluster.audit("/shares");
    assertThat(column(shares, "/granted/memory")).containsExactly("10Gi", "4Gi");
    assertThat(shares.get(1).get("policyVersion").asLong()).isEqualTo(changed);
  }

  @Test
  void aRefusalIsRecordedWithItsRequestRuleAndShortfall() {
    expect(201, cluster.allocate("ml", claim("first", "30Gi")));

    Reply refused = cluster.allocate("ml", claim("second", "11Gi"));

    JsonNode refusal = expectProblem(409, "NoFit", refused).get("refusal");
    assertThat(refused.header("Content-Type")).startsWith("application/problem+json");
    Map.of(
            "/request",
            "gpu",
            "/rule",
            "capacity",
            "/nearest/needed",
            "20Gi",
            "/nearest/shortBy",
            "10Gi")
        .forEach(
            (pointer, value) ->
                assertThat(refusal.at(pointer).asString()).as(pointer).isEqualTo(value));
    JsonNode event = cluster.audit("/events?claim=second").get(0);
    refusal.findParents("heldByClaims").forEach(miss -> ((ObjectNode) miss).remove("heldByClaims"));
    assertThat(event.at("/data/refusal")).isEqualTo(refusal);
    assertThat(Long.parseLong(event.get("sequence").asString())).isEqualTo(refused.position());
    expect(404, cluster.get("/namespaces/ml/claims/second"));
  }

  @Test
  void aClaimGetsAllOfItsDevicesOrNone() {
    expectProblem(409, "NoFit", cluster.allocate("ml", claim("two", "30Gi", 2)));

    expect(201, cluster.allocate("ml", claim("all", "40Gi")));
  }

  @Test
  void aNameThatIsTakenIsRefusedForAnotherSpec() {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));

    expectProblem(409, "AlreadyExists", cluster.allocate("ml", claim("a", "20Gi")));
    expect(201, cluster.allocate("research", claim("a", "20Gi")));
  }

  @Test
  void aClaimCanBePinnedToANode() {
    expect(200, cluster.apply(node("node-b") + slice("node-b", 1, sharedGpu("gpu-0", "40Gi"))));

    Reply pinned =
        expect(201, cluster.send("POST", "/namespaces/ml/claims?node=node-b", claim("a", "10Gi")));

    assertThat(pinned.json().at("/status/ledger/node").asString()).isEqualTo("node-b");
  }

  @Test
  void aStaleUidOrVersionFreesNothing() {
    Reply old = expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    expect(200, cluster.release("ml", "a"));
    Reply newer = expect(201, cluster.allocate("ml", claim("a", "10Gi")));

    expect(412, cluster.release("ml", "a?uid=" + old.json().at("/metadata/uid").asString()));
    expect(412, cluster.release("ml", "a", "If-Match", old.header("ETag")));

    assertThat(expect(200, cluster.release("ml", "a", "If-Match", newer.header("ETag"))).position())
        .isEqualTo(newer.position() + 1);
  }

  @Test
  void dryRunsRecordNothing() {
    long position = expect(201, cluster.allocate("ml", claim("a", "30Gi"))).position();

    expect(201, cluster.send("POST", "/namespaces/ml/claims?dryRun=true", claim("b", "10Gi")));
    expect(409, cluster.send("POST", "/namespaces/ml/claims?dryRun=true", claim("b", "20Gi")));
    expect(200, cluster.release("ml", "a?dryRun=true"));

    assertThat(cluster.position()).isEqualTo(position);
  }

  @Test
  void sharesOutliveTheirSliceAndCountAgainstItsSuccessor() {
    expect(201, cluster.allocate("ml", claim("a", "30Gi")));
    expect(200, cluster.send("DELETE", "/resourceslices/node-a", null));
    assertThat(
            column(
                cluster.audit("/capacity?groupBy=tenant&device=UUID-gpu-0"),
                "/capacity/memory/allocated"))
        .containsExactly("30Gi");
    assertThat(cluster.audit("/capacity?groupBy=tenant&node=node-b")).isEmpty();
    expect(200, cluster.apply(slice("node-a", 1, sharedGpu("gpu-0", "40Gi"))));

    expect(409, cluster.allocate("ml", claim("b", "11Gi")));
    expect(201, cluster.allocate("ml", claim("b", "10Gi")));
  }

  @Test
  void capacityAsOfAMomentHasTheDevicesOfThatMoment() {
    long before = cluster.position();
    long shrunk =
        expect(200, cluster.apply(slice("node-a", 2, sharedGpu("gpu-0", "20Gi")))).position();
    expect(200, cluster.send("DELETE", "/resourceslices/node-a", null));

    assertThat(column(cluster.audit("/capacity?atPosition=" + before), "/capacity/memory/total"))
        .containsExactly("40Gi");
    assertThat(column(cluster.audit("/capacity?atPosition=" + shrunk), "/capacity/memory/total"))
        .containsExactly("20Gi");
    assertThat(cluster.audit("/capacity")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "queue=maybe,queue",
    "waitSeconds=5,waitSeconds",
    "queue=false&waitSeconds=5,waitSeconds",
    "queue=true&waitSeconds=0,waitSeconds",
    "ttlSeconds=0,ttlSeconds",
    "priority=2147483648,priority",
    "name=b,name",
    "sameNode=false,sameNode",
    "template=t,body",
    "dryrun=true,dryrun",
    "dryRun=perhaps,dryRun",
    "node=Not_A_Node,node",
    "reason=a%00b,reason",
    "reason=%EF%BF%BE,reason"
  })
  void aParameterThatCannotBeHonouredIsNamed(String query, String field) {
    long position = cluster.position();

    JsonNode problem =
        expectProblem(
            422,
            "Invalid",
            cluster.send("POST", "/namespaces/ml/claims?" + query, claim("a", "1Gi")));

    assertThat(column(problem.get("errors"), "/field")).containsExactly(field);
    assertThat(cluster.position()).isEqualTo(position);
  }

  @Test
  void aFieldThatIsNotHonouredIsRefused() {
    String some = claim("a", "1Gi").replace("count: 1", "allocationMode: Some");

    assertThat(
            expectProblem(422, "Invalid", cluster.allocate("ml", some))
                .at("/errors/0/field")
                .asString())
        .endsWith("allocationMode");
  }
}
