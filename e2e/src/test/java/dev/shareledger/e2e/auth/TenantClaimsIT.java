package dev.shareledger.e2e.auth;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.GPU_CLASS;
import static dev.shareledger.e2e.support.Manifests.allocatedClaim;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.namespace;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.taintRule;
import static dev.shareledger.e2e.support.Manifests.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * What a tenant may apply, and whose claims it is told of. The other's names have "secret" in them.
 */
class TenantClaimsIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String SHARE = "0b0f5a3e-6c0d-4d5e-9f57-3a1d2b7c8e90";
  private static final String MISS = "/refusal/requests/0/nearest/0";

  private final Cluster admin = Cluster.with(LEDGER, fleet(sharedGpu("gpu-0", "40Gi")));
  private final Cluster ours = admin.as(LEDGER, "platform", "ml");

  private static int apply(Cluster caller, String namespace, String manifests) {
    return caller.send("POST", "/apply?namespace=" + namespace, manifests).status();
  }

  @Test
  void aPlatformAppliesTemplatesAndClaimsInItsNamespacesAndNothingElse() {
    String own = template("t", "1Gi") + claims("1Gi", "a");
    long position = admin.position();

    assertThat(
            List.of(
                node("node-b"),
                namespace("ml"),
                GPU_CLASS,
                taintRule("r", "node-a"),
                slice("node-a", 2),
                template("t, namespace: other", "1Gi"),
                claims("1Gi", "b, namespace: other")))
        .map(more -> ours.apply(own.replace("}\nspec", ", namespace: ml}\nspec") + more).status())
        .containsOnly(403);
    assertThat(ours.apply(own).status()).isEqualTo(403);
    assertThat(admin.position()).isEqualTo(position);
    assertThat(apply(ours, "ml", own)).isEqualTo(200);
  }

  @Test
  void onlyAnAdminOfTheWholeClusterHasAClaimAdopted() {
    String claim = allocatedClaim("a", "40Gi", SHARE);

    assertThat(
            List.of(
                ours, admin.as(LEDGER, "platform", "*"), admin.as(LEDGER, "admin", "ml"), admin))
        .map(caller -> apply(caller, "ml", claim))
        .containsExactly(403, 403, 403, 200);
    expect(422, ours.allocate("ml", allocatedClaim("b", "1Gi", SHARE)));
  }

  @Test
  void aCallerThatMayApplyNothingIsTurnedAwayBeforeItsBodyIsRead() {
    assertThat(
            List.of(
                admin.as(LEDGER, "auditor"),
                admin.as(LEDGER, "operator"),
                admin.as(LEDGER, "platform"),
                ours))
        .map(caller -> caller.apply("{\"kind\": [").status())
        .containsExactly(403, 403, 403, 400);
  }

  @Test
  void aRefusalNamesOnlyTheHoldersThatTheCallerMayRead() {
    Reply theirs = expect(201, admin.allocate("ml-secret", claim("secret-a", "20Gi")));
    Reply own = expect(201, ours.allocate("ml", claim("own", "15Gi")));
    expect(
        202,
        admin.send("POST", "/namespaces/ml-secret/claims?queue=true", claim("secret-b", "40Gi")));

    Reply refused = expect(409, ours.allocate("ml", claim("large", "10Gi")));
    Reply queued = expect(202, ours.ask("queue=true", claim("large", "10Gi")));
    Reply read = expect(200, ours.get("/namespaces/ml/claims/large"));

    for (JsonNode miss :
        List.of(
            refused.json().at(MISS),
            queued.json().at("/status/ledger" + MISS),
            read.json().at("/status/ledger" + MISS))) {
      assertThat(miss.get("heldBy").valueStream().map(JsonNode::asLong))
          .containsExactly(theirs.position(), own.position());
      assertThat(miss.get("heldByClaims").toString())
          .isEqualTo(
              "[{'position':%d,'namespace':'ml','claim':'own','shares':[{'id':'%s','state':'Allocated','device':'gpu-0','shared':true,'granted':{'memory':'15Gi'}}]}]"
                  .formatted(own.position(), shareId(own))
                  .replace('\'', '"'));
    }
    assertThat(List.of(refused, queued, read))
        .allSatisfy(reply -> assertThat(reply.text()).doesNotContain("secret", shareId(theirs)));
    assertThat(
            column(
                admin
                    .get("/namespaces/ml/claims/large")
                    .json()
                    .at("/status/ledger" + MISS + "/heldByClaims"),
                "/claim"))
        .containsExactly("secret-a", "own");
  }

  @Test
  void noEventOfATenantNamesAnotherEvenIfAnAdminAskedForIt() {
    expect(200, admin.send("PUT", "", "{settings: {queueOvertakes: 0}}"));
    Reply theirs = expect(201, admin.allocate("ml-secret", claim("secret-a", "30Gi")));
    expect(
        202,
        admin.send("POST", "/namespaces/ml-secret/claims?queue=true", claim("secret-b", "40Gi")));
    assertThat(expect(409, admin.allocate("ml", claim("large", "20Gi"))).text())
        .contains("secret-a");

    Reply kept = expect(409, ours.allocate("ml", claim("small", "5Gi")));
    expect(202, admin.ask("queue=true", claim("large", "20Gi")));
    expect(200, admin.release("ml-secret", "secret-a"));
    expect(200, admin.release("ml-secret", "secret-b"));

    assertThat(kept.text()).contains("earmark").doesNotContain("secret");
    assertThat(admin.as(LEDGER, "auditor", "ml").audit("/events").toString())
        .contains("claim.refused", "claim.queued", "share.allocated")
        .doesNotContain("secret", shareId(theirs));
  }

  @Test
  void listsLeaveOutTheOtherTenantsTemplatesAndPendingClaims() {
    assertThat(apply(admin, "ml-secret", template("secret-t", "1Gi") + claims("1Gi", "secret-a")))
        .isEqualTo(200);
    assertThat(apply(admin, "ml", template("t", "1Gi") + claims("1Gi", "a"))).isEqualTo(200);

    assertThat(column(ours.list("/resourceclaimtemplates?limit=1"), "/metadata/name"))
        .containsExactly("t");
    assertThat(column(ours.list("/claims?limit=1"), "/metadata/name")).containsExactly("a");
    assertThat(ours.claims("Pending")).containsExactly("a");
    expect(404, ours.ask("template=secret-t", null));
  }
}
