package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.gpuClass;
import static dev.shareledger.e2e.support.Manifests.quota;
import static dev.shareledger.e2e.support.Manifests.steppedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.TestLedger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a tenant may have, and may know of. */
class QuotasIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String MEMORY = "gpu.deviceclass.shareledger.dev/memory";
  private static final String QUOTA = "/namespaces/ml/resourcequotas/gpus";

  private final Cluster cluster =
      Cluster.with(
          LEDGER,
          fleet(steppedGpu("gpu-0", "80Gi", "10Gi"))
              + Manifests.namespace("ml")
              + quota(MEMORY + ": 25Gi"));

  private String used() {
    return expect(200, cluster.get(QUOTA)).json().at("/status/used").get(MEMORY).asString();
  }

  @Test
  void theRoundedAmountIsChargedUntilTheDriverLetsGo() {
    expect(200, cluster.heartbeat("node-a", 9000));
    String share = shareId(cluster.allocate("ml", claim("a", "11Gi")));

    JsonNode excess =
        expectProblem(409, "QuotaExceeded", cluster.allocate("ml", claim("b", "1Gi")))
            .at("/refusal/quota");
    assertThat(Stream.of("hard", "used", "needed").map(name -> excess.get(name).asString()))
        .containsExactly("25Gi", "20Gi", "10Gi");
    expectProblem(
        409,
        "QuotaExceeded",
        cluster.send(
            "POST", "/namespaces/ml/claims/a/resize", "{requests: {gpu: {memory: 21Gi}}}"));
    expect(202, cluster.ask("queue=true", claim("b", "1Gi")));

    expect(200, cluster.release("ml", "a"));
    assertThat(used()).isEqualTo("20Gi");
    assertThat(cluster.claims("Releasing")).containsExactly("a");

    expect(200, cluster.report(share, "{state: Removed}"));
    assertThat(cluster.claims("Allocated")).containsExactly("b");
    assertThat(used()).isEqualTo("10Gi");
  }

  @Test
  void aNamespacesAdminCannotLiftItsQuota() {
    Cluster tenant = cluster.as(LEDGER, "admin", "ml");

    expectProblem(403, "Forbidden", tenant.apply(quota(MEMORY + ": 80Gi")));
    expectProblem(403, "Forbidden", tenant.send("DELETE", QUOTA, null));
    expect(200, tenant.send("DELETE", "/namespaces/ml", null));
    expectProblem(409, "QuotaExceeded", tenant.allocate("ml", claim("a", "30Gi")));

    expect(200, cluster.send("DELETE", QUOTA, null));
    expect(201, tenant.allocate("ml", claim("a", "30Gi")));
  }

  @Test
  void aTenantListsOnlyItsOwnQuotas() {
    expect(200, cluster.apply(quota("pods: 1").replace("namespace: ml", "namespace: web")));

    assertThat(column(cluster.list("/resourcequotas?limit=1"), "/metadata/namespace"))
        .containsExactly("ml", "web");
    assertThat(
            column(
                cluster.as(LEDGER, "platform", "web").list("/resourcequotas"),
                "/metadata/namespace"))
        .containsExactly("web");
  }

  @Test
  void aClassAdmitsOnlyItsNamespaces() {
    expect(200, cluster.apply(gpuClass("namespaces", "team-*")));

    expectProblem(409, "NotAllowed", cluster.allocate("ml", claim("a", "10Gi")));
    expect(201, cluster.allocate("team-a", claim("a", "10Gi")));
  }

  @Test
  void aHiddenAttributeStaysOutOfTheContainersMetadata() {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    String path = "/nodes/node-a/assignments?dryRun=true";
    assertThat(cluster.get(path).json().requiredAt("/shares/0/metadata").toString())
        .contains("UUID-gpu-0");

    expect(200, cluster.apply(gpuClass("readable-attributes", "model")));

    assertThat(cluster.get(path).json().requiredAt("/shares/0/metadata").toString())
        .doesNotContain("UUID-gpu-0");
  }
}
