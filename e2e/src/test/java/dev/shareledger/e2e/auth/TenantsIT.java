package dev.shareledger.e2e.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.openapi.ExampleCluster;
import dev.shareledger.e2e.openapi.Operation;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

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
  private static long whileShrunk;

  @BeforeAll
  static void addTheOtherTenant() {
    assertThat(
            ADMIN
                .send(
                    "POST",
                    COMMANDS + "/apply",
                    namespace("ml-secret, labels: {cost-center: secret-9}"))
                .status())
        .isEqualTo(200);
    Reply held = THEIRS.send("POST", THEIR_CLAIMS, claim("secret-a", 40), "Idempotency-Key", "k");
    theirShare = held.json().requiredAt("/status/ledger/shares/0/id").asString();
    Reply brief =
        THEIRS.send(
            "POST", THEIR_CLAIMS, claim("secret-b, labels: {example.com/project: secret-plan}", 5));
    whileHeld = brief.position();
    Reply released = THEIRS.send("DELETE", THEIR_CLAIMS + "/secret-b", null);
    Reply refused = THEIRS.send("POST", THEIR_CLAIMS, claim("secret-c", 80));
    Reply ours = OURS.send("POST", OUR_CLAIMS, claim("second", 5));
    assertThat(List.of(held, brief, released, refused, ours))
        .map(Reply::status)
        .containsExactly(201, 201, 200, 409, 201);
    CLUSTER.awaitViews(actAsOperator());
  }

  /** Freezes, shrinks and then removes the shared GPU, and runs a job, all for secret reasons. */
  private static long actAsOperator() {
    Api operator = caller("secret-operator", "operator");
    String why = "?reason=ml-secret+leaks&reference=secret-1";
    JsonNode slice = ADMIN.get(COMMANDS + "/resourceslices").json().requiredAt("/items/0");
    ((ObjectNode) slice.requiredAt("/spec/devices/0/capacity/memory"))
        .put("value", "50Gi")
        .remove("requestPolicy");
    List<Reply> replies =
        List.of(
            operator.send("PUT", COMMANDS + "/freeze" + why, null),
            OURS.send("POST", OUR_CLAIMS, claim("while-frozen", 5)),
            operator.send("DELETE", COMMANDS + "/freeze" + why, null),
            operator.send("PUT", COMMANDS + "/namespaces/ml-secret/freeze" + why, null),
            OURS.send("POST", OUR_CLAIMS, claim("too-large", 60)),
            ADMIN.send("POST", COMMANDS + "/apply" + why, slice.toString()));
    assertThat(replies)
        .map(Reply::status)
        .as("%s", replies)
        .containsExactly(200, 409, 200, 200, 409, 200);
    assertThat(replies.get(1).text()).doesNotContain("secret");
    whileShrunk = replies.get(5).position();
    String name = slice.requiredAt("/metadata/name").asString();
    Cluster.expect(200, ADMIN.send("DELETE", COMMANDS + "/resourceslices/" + name + why, null));
    Cluster.expect(
        202,
        operator.send(
            "POST",
            "/v1/ops/clusters/" + CLUSTER.name() + "/projections/audit/compare" + why,
            null));
    Cluster.eventually(
        () ->
            assertThat(ADMIN.get(AUDIT + "/events?type=operator.acted").text())
                .contains("secret-operator"));
    return ADMIN.get(COMMANDS).position();
  }

  static Stream<Operation> reads() {
    return Described.operations().stream().filter(each -> !each.isCommand());
  }

  @ParameterizedTest
  @MethodSource("reads")
  void noRouteShowsTheOtherTenant(Operation operation) {
    assertThat(
            queries(operation)
                .flatMap(
                    query -> pages(query, each -> CLUSTER.send(OURS, operation, each)).stream()))
        .allSatisfy(
            page -> {
              assertThat(page.status()).as("%s", page).isIn(200, 403, 404, 422);
              // A bundle's first line repeats what was asked for.
              String answer = page.text().replaceFirst("\"selection\":\\{[^}]*}", "");
              assertThat(answer).as("%s", page).doesNotContain("secret", theirShare);
            });
  }

  /** Each filter that could reach the other tenant, alone and with each of the route's choices. */
  private static Stream<String> queries(Operation operation) {
    List<String> filters =
        Stream.of(
                "limit=1",
                "node=node-a",
                "pool=node-a",
                "device=GPU-a0",
                "device=gpu-0",
                "claim=secret-a",
                "actor=secret-agent",
                "actor=secret-operator",
                "shareId=" + theirShare,
                "type=claim.refused",
                "type=grants.frozen",
                "type=operator.acted",
                "atPosition=" + whileHeld,
                "atPosition=" + whileShrunk,
                "fromPosition=" + whileHeld,
                "toPosition=" + whileHeld,
                "after=0",
                "at=2999-01-01",
                "from=2999-01-01",
                "from=1h+ago")
            .filter(filter -> operation.takes(filter.substring(0, filter.indexOf('='))))
            .toList();
    Stream<String> choices =
        operation.parameters().stream()
            .flatMap(
                parameter ->
                    Stream.concat(
                            parameter.at("/schema/enum").valueStream(),
                            parameter.path("x-example-values").valueStream())
                        .filter(value -> parameter.at("/schema/type").asString("").equals("string"))
                        .map(
                            value ->
                                parameter.get("name").asString()
                                    + "="
                                    + URLEncoder.encode(value.asString(), UTF_8)
                                    + "&"));
    return Stream.concat(Stream.of(""), choices)
        .flatMap(
            choice ->
                Stream.concat(Stream.of(""), filters.stream()).map(filter -> choice + filter));
  }

  @Test
  void theSameQuestionsShowAnAdminTheOtherTenant() {
    for (String query :
        List.of(
            "/events?type=grants.frozen",
            "/events/stream?follow=false",
            "/diff?fromPosition=" + whileHeld,
            "/usage?groupBy=label:example.com/project",
            "/usage?groupBy=tenantLabel:cost-center&format=csv",
            "/findings",
            "/findings?atPosition=" + whileShrunk)) {
      assertThat(ADMIN.get(AUDIT + query).text()).as(query).contains("secret");
      assertThat(Cluster.expect(200, OURS.get(AUDIT + query)).text())
          .as(query)
          .doesNotContain("secret");
    }
  }

  @Test
  void aTenantSeesAllThatIsItsOwn() {
    assertThat(column(OURS, COMMANDS + "/claims", "", "/metadata/name"))
        .containsExactly("notebook", "second");
    assertThat(column(OURS, COMMANDS + "/namespaces", "", "/metadata/name")).containsExactly("ml");
    assertThat(column(OURS, AUDIT + "/shares", "", "/claim")).containsExactly("notebook", "second");
    assertThat(column(OURS, AUDIT + "/diff", "", "/kind"))
        .containsExactlyInAnyOrder("ResourceClaimTemplate", "ResourceQuota", "Share", "Share");
    assertThat(column(OURS, AUDIT + "/diff", "kind=Share", "/share/claim"))
        .containsExactly("notebook", "second");
    assertThat(OURS.get(AUDIT + "/events/stream?follow=false").text())
        .contains("notebook", "while-frozen", "too-large");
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
                AUDIT + "/events/stream?tenant=ml-secret",
                AUDIT + "/diff?tenant=ml-secret",
                AUDIT + "/diff?kind=Device",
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
    for (String list :
        List.of(COMMANDS + "/claims", AUDIT + "/shares", AUDIT + "/events", AUDIT + "/diff")) {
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
    return pages(query + "&limit=1", each -> caller.get(path + "?" + each)).stream()
        .flatMap(page -> page.json().required("items").valueStream())
        .map(item -> item.requiredAt(pointer).asString())
        .toList();
  }

  private static List<Reply> pages(String query, Function<String, Reply> get) {
    List<Reply> pages = new ArrayList<>(List.of(get.apply(query)));
    while (true) {
      Reply last = pages.get(pages.size() - 1);
      if (!"application/json".equals(last.header("Content-Type"))
          || !last.json().path("next").isString()) {
        return pages;
      }
      pages.add(get.apply(query + "&cursor=" + last.json().get("next").asString()));
    }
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
