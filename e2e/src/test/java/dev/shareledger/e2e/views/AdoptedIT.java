package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.TestLedger;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Shares that the ledger did not decide, or that hold nothing, in live and rebuilt views. */
class AdoptedIT {
  private static final String ID = "00000000-0000-4000-8000-000000000001";

  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster =
      Cluster.with(ledger, Manifests.fleet(Manifests.sharedGpu("gpu-0", "40Gi")));

  private void adopt(String tenant, String claim, String memory) {
    String status =
        """
        status: {allocation: {devices: {results: [{request: gpu, driver: gpu.example.com, pool: node-a, device: gpu-0,
          shareID: %s, consumedCapacity: {memory: %s}}]}}}
        """;
    expect(
        200,
        cluster.apply(
            Manifests.claim(claim + ", namespace: " + tenant, memory)
                + status.formatted(ID, memory)));
    // So that the next event is in another batch.
    cluster.audit("/shares");
  }

  private Cluster auditorOf(String tenant) {
    String token =
        ledger
            .tokens()
            .mint("ana", List.of("auditor"), List.of(), List.of(tenant), null, Duration.ofHours(1));
    return new Cluster(ledger.as(token), cluster.name());
  }

  @Test
  void aShareIdThatIsAdoptedAgainIsAnotherShareAndATenantSeesOnlyItsOwn() {
    adopt("ml", "first", "10Gi");
    expect(200, cluster.release("ml", "first"));
    adopt("web", "second", "50Gi");
    assertThat(column(cluster.audit("/findings"), "/cause/subject"))
        .containsExactly("namespaces/web/claims/second");
    expect(200, cluster.release("web", "second"));
    adopt("web", "third", "5Gi");

    assertThat(column(cluster.audit("/shares?shareId=" + ID), "/state"))
        .containsExactly("Released", "Released", "Allocated");
    assertThat(cluster.audit("/findings")).isEmpty();
    assertThat(column(cluster.audit("/usage?groupBy=claim"), "/claim"))
        .containsExactly("first", "second", "third");
    assertThat(cluster.query("/shares/" + ID).json().get("claim").asString()).isEqualTo("third");
    JsonNode own = expect(200, auditorOf("ml").query("/shares/" + ID)).json();
    assertThat(column(List.of(own), "/claim")).containsExactly("first");
    assertThat(column(own.get("events"), "/tenant")).containsExactly("ml", "ml");
    assertThat(new Ops(cluster).compare().get("identical").asBoolean()).isTrue();
  }

  @Test
  void adminAccessIsInTheHistoryAndHoldsNothing() {
    expect(
        200,
        cluster.apply(
            Manifests.namespace("ops, labels: {resource.kubernetes.io/admin-access: 'true'}")));
    expect(
        201,
        cluster.allocate(
            "ops", Manifests.claim("watch", "10Gi").replace("count: 1", "adminAccess: true")));
    expect(201, cluster.allocate("ml", Manifests.claim("train", "40Gi")));

    assertThat(column(cluster.audit("/shares?at=now&device=gpu-0"), "/adminAccess"))
        .containsExactly("true", "");
    assertThat(column(cluster.audit("/capacity"), "/capacity/memory/allocated"))
        .containsExactly("40Gi");
    assertThat(column(cluster.audit("/capacity?groupBy=tenant"), "/tenant")).containsExactly("ml");
    assertThat(column(cluster.audit("/usage"), "/tenant")).doesNotContain("ops");
    expect(200, cluster.send("DELETE", "/resourceslices/node-a", null));
    assertThat(column(cluster.audit("/findings"), "/claim")).containsExactly("train");
  }

  @Test
  void aTenantsDiffHasItsTemplatesAndNoRule() {
    String template =
        "---\n{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: one, namespace: %s},"
            + " spec: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu}}]}}}}\n";
    String rule =
        "---\n{apiVersion: resource.k8s.io/v1alpha3, kind: DeviceTaintRule, metadata: {name: hot}, spec: {taint: {key: hot, effect: None}}}\n";
    expect(200, cluster.apply(template.formatted("ml") + template.formatted("web") + rule));

    assertThat(column(cluster.audit("/diff?kind=ResourceClaimTemplate"), "/tenant"))
        .containsExactly("ml", "web");
    assertThat(column(auditorOf("web").query("/diff").json().get("items"), "/after/namespace"))
        .containsExactly("web");
    expectProblem(403, "Forbidden", auditorOf("web").query("/diff?kind=DeviceTaintRule"));
  }
}
