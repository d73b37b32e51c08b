package dev.shareledger.e2e.commands;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.allocatedClaim;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.namespace;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.taintRule;
import static dev.shareledger.e2e.support.Manifests.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Templates, and claims that come through {@code /apply}. */
class AppliedClaimsIT {
  private static final String SHARE = "0b0f5a3e-6c0d-4d5e-9f57-3a1d2b7c8e90";
  private static final String TEMPLATES = "/namespaces/ml/resourceclaimtemplates";

  private final Cluster cluster =
      Cluster.with(TestLedger.shared(), namespace("ml") + fleet(sharedGpu("gpu-0", "40Gi")));

  private List<String> apply(String manifests) {
    return column(
        expect(200, cluster.send("POST", "/apply?namespace=ml", manifests)).json().get("items"),
        "/result");
  }

  @Test
  void eachEntryGetsItsOwnResultWhateverTheOrderOfTheKinds() {
    String secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}}\n";

    assertThat(
            apply(
                allocatedClaim("a", "1Gi", SHARE)
                    + secret
                    + namespace("ml")
                    + claims("1Gi", "b")
                    + node("node-a")))
        .containsExactly("adopted", "skipped", "unchanged", "created", "unchanged");
  }

  @Test
  void aTemplateMakesANewClaimEachTimeUnlessItIsNamedOrRetried() {
    apply(template("small", "10Gi"));

    Reply first = expect(201, cluster.ask("template=small", null, "Idempotency-Key", "k"));
    expect(201, cluster.ask("template=small", null));
    expect(201, cluster.ask("template=small&name=mine", null));
    expect(200, cluster.ask("template=small&name=mine", null));

    assertThat(cluster.ask("template=small", null, "Idempotency-Key", "k").text())
        .isEqualTo(first.text());
    assertThat(first.json().at("/metadata/labels/made").asString()).isEqualTo("by-template");
    assertThat(cluster.claims("Allocated"))
        .hasSize(3)
        .allMatch(name -> name.matches("mine|small-[0-9a-f]{16}"));
  }

  @Test
  void aNameThatIsMadeFromALongOneIsStillALabel() {
    String name = "a".repeat(45) + ".b" + "c".repeat(200);
    apply(template(name, "100Gi"));

    Reply queued = expect(202, cluster.ask("queue=true&template=" + name, null));

    assertThat(queued.json().at("/metadata/name").asString()).matches("a{45}-[0-9a-f]{16}");
  }

  @Test
  void aTemplateIsOnlyItsOwnNamespaces() {
    apply(template("small", "10Gi"));

    expectProblem(
        404, "NotFound", cluster.send("POST", "/namespaces/research/claims?template=small", null));
    expectProblem(
        404, "NotFound", cluster.get("/namespaces/research/resourceclaimtemplates/small"));
  }

  @Test
  void templatesArePagedAndDeletedAndLeaveTheirClaims() {
    apply(template("a", "1Gi") + template("b", "1Gi"));
    expect(200, cluster.apply(template("a", "2Gi")));
    expect(201, cluster.ask("template=a&name=made", null));

    assertThat(column(cluster.list("/resourceclaimtemplates?limit=1"), "/metadata/namespace"))
        .containsExactly("default", "ml", "ml");
    assertThat(apply(cluster.get(TEMPLATES + "/a").text())).containsExactly("unchanged");
    expect(412, cluster.send("DELETE", TEMPLATES + "/a?uid=other", null));
    expect(200, cluster.send("DELETE", TEMPLATES + "/a", null));
    assertThat(column(cluster.list(TEMPLATES + "?limit=1"), "/metadata/name")).containsExactly("b");
    assertThat(cluster.claims("Allocated")).containsExactly("made");
  }

  @Test
  void anAppliedClaimHoldsNothingUntilItIsAskedFor() {
    assertThat(apply(claim("a", "40Gi"))).containsExactly("created");
    Reply pending = expect(200, cluster.get("/namespaces/ml/claims/a"));

    assertThat(pending.json().at("/status/ledger").toString())
        .isEqualTo("{\"state\":\"Pending\",\"shares\":[]}");
    assertThat(apply(pending.text())).containsExactly("unchanged");
    expectProblem(409, "NamespaceInUse", cluster.send("DELETE", "/namespaces/ml", null));
    assertThat(expect(201, cluster.allocate("ml", claim("a", "40Gi"))).json().at("/metadata/uid"))
        .isEqualTo(pending.json().at("/metadata/uid"));
  }

  @Test
  void anAdoptedClaimKeepsItsShareAndCountsLikeAnyOther() {
    assertThat(apply(allocatedClaim("a", "30Gi", SHARE))).containsExactly("adopted");
    Reply adopted = cluster.get("/namespaces/ml/claims/a");

    assertThat(shareId(adopted)).isEqualTo(SHARE);
    assertThat(apply(adopted.text())).containsExactly("unchanged");
    expectProblem(409, "NoFit", cluster.allocate("ml", claim("b", "11Gi")));
    expect(202, cluster.ask("queue=true", claim("b", "11Gi")));
    expect(200, cluster.release("ml", "a"));
    assertThat(cluster.claims("Allocated")).containsExactly("b");
  }

  @Test
  void aTaintRuleKeepsClaimsOffUntilItIsDeleted() {
    apply(taintRule("repair", "node-a"));
    Reply rule = expect(200, cluster.get("/devicetaintrules/repair"));

    JsonNode refusal =
        expectProblem(409, "NoFit", cluster.allocate("ml", claim("a", "1Gi"))).get("refusal");

    assertThat(refusal.get("rule").asString()).isEqualTo("taint");
    assertThat(cluster.list("/devicetaintrules")).containsExactly(rule.json());
    assertThat(apply(rule.text())).containsExactly("unchanged");
    expect(200, cluster.send("DELETE", "/devicetaintrules/repair", null));
    expect(201, cluster.allocate("ml", claim("a", "1Gi")));
  }

  @Test
  void settingsAreReplacedWholeOrLeftAlone() {
    Reply set =
        expect(200, cluster.send("PUT", "", "{settings: {nodeChoice: spread, queueOvertakes: 1}}"));

    assertThat(cluster.send("PUT", "", "{}").json()).isEqualTo(set.json());
    expect(412, cluster.send("PUT", "", "{settings: {}}", "If-Match", "0"));
    expect(422, cluster.send("PUT", "", "{settings: {nodeChoice: best}}"));
    expect(
        200,
        cluster.send("PUT", "", "{settings: {nodeChoice: pack}}", "If-Match", set.header("ETag")));
    assertThat(cluster.get("").json().get("settings").toString())
        .isEqualTo("{\"nodeChoice\":\"pack\"}");
  }
}
