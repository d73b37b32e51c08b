package dev.shareledger.e2e.auth;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A node speaks only for itself. */
class NodesIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String ENFORCED = "{state: Enforced}";

  private final Cluster admin =
      Cluster.with(LEDGER, fleet(sharedGpu("gpu-0", "80Gi")) + node("node-b"));
  private final String share = shareId(admin.allocate("ml", claim("a", "10Gi")));

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"node-b", "node", "node-a2"})
  void aTokenForAnotherNodeOrForNoneLearnsAndChangesNothing(String node) {
    Cluster other = admin.asNode(LEDGER, node);
    long before = admin.position();

    expectProblem(403, "Forbidden", other.heartbeat("node-a", 40));
    expectProblem(403, "Forbidden", other.get("/nodes/node-a/assignments"));
    expectProblem(403, "Forbidden", other.report(share, "{state: Enforced, node: node-a}"));
    assertThat(expect(403, other.report(share, "{state: Removed}")).text()).doesNotContain("ml");
    assertThat(admin.position()).isEqualTo(before);
  }

  @Test
  void aTokenForSeveralNodesSaysWhichOneReports() {
    Cluster rack = admin.asNode(LEDGER, "node-a,node-b");

    for (String report : List.of(ENFORCED, "{state: Enforced, node: node-b}")) {
      JsonNode problem = expectProblem(422, "Invalid", rack.report(share, report));
      assertThat(problem.at("/errors/0/field").asString()).isEqualTo("node");
    }
    expect(200, rack.report(share, "{state: Enforced, node: node-a}"));
  }

  @Test
  void aShareThatTheLedgerLacksIsListedOnlyForTheNodeThatReportedIt() {
    Cluster nodeB = admin.asNode(LEDGER, "node-b");
    expect(200, nodeB.report("stray", ENFORCED));
    expect(200, admin.asNode(LEDGER, "node-a").report("stray", "{state: Removed}"));

    assertThat(nodeB.get("/nodes/node-b/assignments").json().findValuesAsString("id"))
        .containsExactly("stray");
    assertThat(admin.get("/nodes/node-a/assignments").json().findValuesAsString("id"))
        .containsExactly(share);
  }

  @Test
  void onlyTheNodesOwnReadIsAHeartbeat() {
    Cluster driver = admin.asNode(LEDGER, "node-a");
    String path = "/nodes/node-a/assignments";

    assertThat(
            List.of(
                admin.as(LEDGER, "auditor").get(path),
                admin.as(LEDGER, "operator").get(path),
                driver.get(path + "?dryRun=true"),
                driver.get(path)))
        .map(reply -> reply.json().get("state").asString())
        .containsExactly("Unwatched", "Unwatched", "Unwatched", "Live");
  }
}
