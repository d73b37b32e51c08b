package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.openapi.Contract.check;
import static dev.shareledger.e2e.openapi.Described.operation;
import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Pools, and taints that evict. */
class FleetIT {
  private final Cluster cluster =
      Cluster.with(
          TestLedger.shared(),
          fleet(sharedGpu("gpu-0", "80Gi"), sharedGpu("gpu-1", "80Gi"))
              + node("node-b")
              + slice("node-b", 1, sharedGpu("gpu-0", "80Gi")));

  private void taintNodeA(String effect) {
    expect(
        200, cluster.apply(Manifests.taintRule("repair", "node-a").replace("NoSchedule", effect)));
  }

  private JsonNode condition() {
    return check(operation("getDeviceTaintRule"), 200, cluster.get("/devicetaintrules/repair"))
        .json()
        .at("/status/conditions/0");
  }

  @Test
  void aPreviewNamesWhoWouldGoAndTheRealTaintThenEvictsThem() {
    String patient =
        claim("patient", "1Gi")
            .replace(
                "count:",
                "tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 9000}], count:");
    expect(201, cluster.ask("node=node-a", claim("eager", "1Gi")));
    expect(201, cluster.ask("node=node-a", patient));
    expect(201, cluster.ask("node=node-b", claim("elsewhere", "1Gi")));

    taintNodeA("None");
    List<JsonNode> preview = cluster.list("/evictions?rule=repair&limit=1");
    assertThat(column(preview, "/claim")).containsExactly("eager", "patient");
    assertThat(column(preview, "/preview")).containsOnly("true");
    assertThat(condition().get("message").asString()).startsWith("2 claims would be evicted");
    assertThat(cluster.claims("Failed")).isEmpty();

    taintNodeA("NoExecute");
    assertThat(cluster.claims("Failed")).containsExactly("eager");
    JsonNode left =
        check(operation("listEvictions"), 200, cluster.get("/evictions")).json().get("items");
    assertThat(column(left, "/claim")).containsExactly("patient");
    assertThat(column(left, "/preview")).containsOnly("false");
    assertThat(condition().get("status").asString()).isEqualTo("True");
    assertThat(
            check(operation("getClaim"), 200, cluster.get("/namespaces/ml/claims/patient"))
                .json()
                .at("/status/ledger/eviction/at"))
        .isEqualTo(left.at("/0/at"));

    expect(200, cluster.send("DELETE", "/devicetaintrules/repair", null));
    assertThat(cluster.list("/evictions")).isEmpty();
    expectProblem(404, "NotFound", cluster.get("/evictions?rule=repair"));
  }

  @Test
  void poolsCountTheirDevicesAndSayWhenTheyCannot() {
    expect(201, cluster.ask("node=node-a", claim("a", "1Gi")));
    expect(200, cluster.send("POST", "/nodes/node-b/drain", null));
    expect(
        200,
        cluster.apply(
            slice("node-c", 1, sharedGpu("gpu-0", "1Gi")).replace("Count: 1", "Count: 2")));

    List<JsonNode> pools = cluster.list("/pools?limit=1");

    assertThat(column(pools, "/poolName")).containsExactly("node-a", "node-b", "node-c");
    assertThat(column(pools, "/allocatedDevices")).startsWith("1", "0");
    assertThat(column(pools, "/availableDevices")).startsWith("1", "0");
    assertThat(column(pools, "/unavailableDevices")).startsWith("0", "1");
    assertThat(
            check(operation("listPools"), 200, cluster.get("/pools?pool=node-c"))
                .json()
                .findValuesAsString("validationError"))
        .containsExactly("It has 1 of its 2 slices.");
    assertThat(cluster.list("/pools?driver=nic.example.com")).isEmpty();
  }
}
