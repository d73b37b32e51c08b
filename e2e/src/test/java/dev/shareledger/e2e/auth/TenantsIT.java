package dev.shareledger.e2e.auth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.openapi.ExampleCluster;
import dev.shareledger.e2e.openapi.Operation;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Two tenants share one GPU. Every name of the second has "secret" in it; the first sees none. */
class TenantsIT {
  private static final Api ADMIN = TestLedger.shared().admin();
  private static final ExampleCluster CLUSTER = new ExampleCluster();
  private static final String COMMANDS = "/v1/clusters/" + CLUSTER.name();
  private static final String AUDIT = "/v1/audit/clusters/" + CLUSTER.name();
  // The other tenant's name starts with this one's, so that a match by prefix would show.
  private static final Api OURS = caller("ana", "admin", "ml");
  private static final Api THEIRS = caller("secret-agent", "platform", "ml-secret");
  private static final String OUR_CLAIMS = COMMANDS + "/namespaces/ml/claims";
  private static final String THEIR_CLAIMS = COMMANDS + "/namespaces/ml-secret/claims";

  private static String theirShare;
  private static long whileHeld;

  @BeforeAll
  static void addTheOtherTenant() {
    assertThat(ADMIN.send("POST", COMMANDS + "/apply", namespace("ml-secret")).status())
        .isEqualTo(200);
    Reply held = THEIRS.send("POST", THEIR_CLAIMS, claim("secret-a", 40), "Idempotency-Key", "k");
    theirShare = held.json().requiredAt("/status/ledger/shares/0/id").asString();
    Reply brief = THEIRS.send("POST", THEIR_CLAIMS, claim("secret-b", 5));
    whileHeld = brief.position();
    Reply released = THEIRS.send("DELETE", THEIR_CLAIMS + "/secret-b", null);
    Reply refused = THEIRS.send("POST", THEIR_CLAIMS, claim("secret-c", 80));
    Reply ours = OURS.send("POST", OUR_CLAIMS, claim("second", 5));
    assertThat(List.of(held, brief, released, refused, ours))
        .map(Reply::status)
        .containsExactly(201, 201, 200, 409, 201);
    CLUSTER.awaitViews(ours.position());
  }

  static Stream<Operation> reads() {
    return Described.operations().stream().filter(each -> !each.isCommand());
  }

  @ParameterizedTest
  @MethodSource("reads")
  void noRouteShowsTheOtherTenant(Operation operation) {
    List<String> queries =
        List.of(
            "",
            "limit=1",
            "node=node-a",
            "pool=node-a",
            "device=GPU-a0",
            "claim=secret-a",
            "actor=secret-agent",
            "shareId=" + theirShare,
            "type=claim.refused",
            "state=Allocated",
            "state=Released",
            "atPosition=" + whileHeld,
            "at=2999-01-01T00:00:00Z",
            "from=2999-01-01T00:00:00Z",
            "groupBy=node",
            "groupBy=tenant",
            "groupBy=tenant&device=gpu-0",
            "groupBy=tenant&atPosition=" + whileHeld);

    for (String query : queries) {
      assertThat(pages(OURS, CLUSTER.path(operation), query))
          .allSatisfy(
              page -> {
                assertThat(page.status()).as("%s", page).isIn(200, 403, 422);
                assertThat(page.text()).doesNotContain("secret", theirShare);
              });
    }
  }

  @Test
  void aTenantSeesAllThatIsItsOwn() {
    assertThat(column(OURS, COMMANDS + "/claims", "", "/metadata/name"))
        .containsExactly("notebook", "second");
    assertThat(column(OURS, COMMANDS + "/namespaces", "", "/metadata/name")).containsExactly("ml");
    assertThat(column(OURS, AUDIT + "/shares", "", "/claim")).containsExactly("notebook", "second");
    assertThat(column(OURS, AUDIT + "/events", "", "/tenant"))
        .hasSizeGreaterThan(2)
        .containsOnly("ml");
    assertThat(column(OURS, AUDIT + "/capacity", "groupBy=tenant", "/capacity/memory/allocated"))
        .containsExactly("20Gi");
  }

  @Test
  void aTokenForBothTenantsSeesBoth() {
    Api both = caller("bo", "auditor", "ml", "ml-secret");

    assertThat(column(both, COMMANDS + "/claims", "", "/metadata/name"))
        .containsExactly("secret-a", "notebook", "second");
    assertThat(column(both, AUDIT + "/shares", "", "/claim"))
        .containsExactly("notebook", "secret-a", "secret-b", "second");
  }

  @Test
  void namingTheOtherTenantIsForbidden() {
    assertThat(
            List.of(
                AUDIT + "/events?tenant=ml-secret",
                AUDIT + "/events?tenant=*",
                AUDIT + "/shares?tenant=ml-secret",
                AUDIT + "/capacity?groupBy=tenant&tenant=ml-secret",
                COMMANDS + "/namespaces/ml-secret",
                COMMANDS + "/namespaces/*/claims",
                THEIR_CLAIMS + "/secret-a",
                THEIR_CLAIMS + "/never-was"))
        .map(path -> OURS.get(path).status())
        .containsOnly(403);
  }

  @Test
  void theOtherTenantsShareLooksLikeOneThatNeverWas() {
    Reply theirs = OURS.get(AUDIT + "/shares/" + theirShare);

    assertThat(ADMIN.get(AUDIT + "/shares/" + theirShare).status()).isEqualTo(200);
    assertThat(theirs.status()).isEqualTo(404);
    assertThat(theirs.text().replace(theirShare, "none"))
        .isEqualTo(OURS.get(AUDIT + "/shares/none").text());
  }

  @Test
  void aBorrowedCursorWidensNothing() {
    for (String list : List.of(COMMANDS + "/claims", AUDIT + "/shares", AUDIT + "/events")) {
      String cursor = ADMIN.get(list + "?limit=1").json().required("next").asString();

      assertThat(OURS.get(list + "?cursor=" + cursor).text())
          .contains("second")
          .doesNotContain("secret");
    }
  }

  @Test
  void aRefusalDoesNotSayWhoHoldsTheRest() {
    Reply refused = OURS.send("POST", OUR_CLAIMS + "?dryRun=true", claim("large", 60));

    assertThat(refused.status()).isEqualTo(409);
    assertThat(refused.text()).doesNotContain("secret", theirShare);
  }

  @Test
  void anotherCallersKeyReplaysNothing() {
    Api colleague = caller("colleague", "platform", "ml-secret");
    Api demoted = caller("secret-agent", "platform", "ml");
    String body = claim("secret-a", 40);

    Reply fresh = colleague.send("POST", THEIR_CLAIMS, body, "Idempotency-Key", "k");

    assertThat(fresh.status()).isEqualTo(200);
    assertThat(fresh.header("Idempotent-Replayed")).isNull();
    assertThat(demoted.send("POST", THEIR_CLAIMS, body, "Idempotency-Key", "k").status())
        .isEqualTo(403);
  }

  @Test
  void aBodyCannotReachIntoTheOtherTenant() {
    String apply = COMMANDS + "/apply";
    String smuggled = claim("smuggled, namespace: ml-secret", 5);

    assertThat(OURS.send("POST", OUR_CLAIMS, smuggled).status()).isEqualTo(422);
    assertThat(OURS.send("POST", apply, namespace("ml")).status()).isEqualTo(200);
    assertThat(OURS.send("POST", apply, namespace("ml") + namespace("ml-secret")).status())
        .isEqualTo(403);
  }

  private static List<String> column(Api caller, String path, String query, String pointer) {
    return pages(caller, path, query + "&limit=1").stream()
        .flatMap(page -> page.json().required("items").valueStream())
        .map(item -> item.requiredAt(pointer).asString())
        .toList();
  }

  private static List<Reply> pages(Api caller, String path, String query) {
    List<Reply> pages = new ArrayList<>(List.of(caller.get(path + "?" + query)));
    for (JsonNode next = pages.get(0).json().path("next");
        next.isString();
        next = pages.get(pages.size() - 1).json().path("next")) {
      pages.add(caller.get(path + "?" + query + "&cursor=" + next.asString()));
    }
    return pages;
  }

  private static Api caller(String subject, String role, String... namespaces) {
    TestLedger ledger = TestLedger.shared();
    List<String> clusters = List.of(CLUSTER.name());
    return ledger.as(
        ledger
            .tokens()
            .mint(
                subject, List.of(role), clusters, List.of(namespaces), null, Duration.ofHours(1)));
  }

  private static String namespace(String name) {
    return "---\n{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}\n";
  }

  private static String claim(String name, int gibibytes) {
    return """
        apiVersion: resource.k8s.io/v1
        kind: ResourceClaim
        metadata: {name: %s}
        spec:
          devices:
            requests:
            - {name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: %dGi}}}}
        """
        .formatted(name, gibibytes);
  }
}
