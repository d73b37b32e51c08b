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
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Every described route, against every role with every kind of limit. */
class RolesIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final ExampleCluster CLUSTER = new ExampleCluster();
  private static final List<Holder> HOLDERS = holders();

  /** An empty list leaves the limit out of the token. The examples are in the namespace "ml". */
  private record Holder(String role, List<String> clusters, List<String> namespaces, Api api) {
    Holder(String role, List<String> clusters, List<String> namespaces) {
      this(
          role,
          clusters,
          namespaces,
          LEDGER.as(
              LEDGER
                  .tokens()
                  .mint(role, List.of(role), clusters, namespaces, "node-a", Duration.ofHours(1))));
    }

    int expects(Operation operation) {
      if (!may(operation)) {
        return 403;
      }
      return operation.id().equals("getShare") && namespaces.contains("ml-2")
          ? 404
          : operation.exampleStatus();
    }

    boolean may(Operation operation) {
      // An example may need more than its route does.
      JsonNode access =
          operation.node().has("x-example-access")
              ? operation.node().get("x-example-access")
              : operation.node();
      boolean hasRole =
          access.required("x-roles").valueStream().anyMatch(each -> each.asString().equals(role));
      boolean inCluster =
          (clusters.isEmpty() && !role.equals("mirror"))
              || operation.id().equals("listClusters")
              || (operation.isInCluster() && clusters.contains(CLUSTER.name()));
      boolean unlimited =
          namespaces.contains("*") || (namespaces.isEmpty() && !role.matches("platform|nominator"));
      boolean inNamespaces =
          switch (access.required("x-namespaces").asString()) {
            // A node serves every namespace.
            case "all" -> unlimited || role.equals("node");
            case "path" -> unlimited || namespaces.contains("ml");
            case "some" -> unlimited || !namespaces.isEmpty();
            default -> throw new AssertionError("unknown x-namespaces on " + operation);
          };
      return hasRole && inCluster && inNamespaces;
    }

    @Override
    public String toString() {
      return role + " of clusters " + clusters + " and namespaces " + namespaces;
    }
  }

  private static List<Holder> holders() {
    List<Holder> holders = new ArrayList<>();
    for (String role :
        List.of(
            "admin",
            "platform",
            "node",
            "nominator",
            "auditor",
            "operator",
            "mirror",
            "unheard-of")) {
      holders.add(new Holder(role, List.of(), List.of()));
      holders.add(new Holder(role, List.of(), List.of("*")));
      holders.add(new Holder(role, List.of(), List.of("ml")));
      holders.add(new Holder(role, List.of(), List.of("m", "ml-2")));
      holders.add(new Holder(role, List.of(CLUSTER.name()), List.of("*")));
      holders.add(new Holder(role, List.of(CLUSTER.name()), List.of("ml")));
      holders.add(new Holder(role, List.of(CLUSTER.name() + "-other"), List.of("*")));
    }
    return holders;
  }

  static Stream<Operation> guardedRoutes() {
    return Described.operations().stream().filter(each -> !each.isPublic());
  }

  @ParameterizedTest
  @MethodSource("guardedRoutes")
  void aRouteAdmitsExactlyThoseThatItsDescriptionNames(Operation operation) {
    Map<String, Integer> expected = new TreeMap<>(Map.of("no token", 401));
    Map<String, Integer> actual =
        new TreeMap<>(Map.of("no token", CLUSTER.rehearse(LEDGER.as(null), operation).status()));

    for (Holder holder : HOLDERS) {
      expected.put(holder.toString(), holder.expects(operation));
      actual.put(holder.toString(), CLUSTER.rehearse(holder.api(), operation).status());
    }

    assertThat(actual).containsExactlyInAnyOrderEntriesOf(expected);
  }

  @Test
  void aForbiddenCommandRecordsNothing() {
    String cluster = "/v1/clusters/" + CLUSTER.name();
    long before = LEDGER.admin().get(cluster).position();

    for (Operation command : guardedRoutes().filter(Operation::isCommand).toList()) {
      assertThat(HOLDERS.stream().filter(holder -> !holder.may(command)))
          .map(holder -> CLUSTER.send(holder.api(), command, "").status())
          .containsOnly(403);
    }

    assertThat(LEDGER.admin().get(cluster).position()).isEqualTo(before);
  }

  @Test
  void onlyTheProbesArePublic() {
    assertThat(Described.operations().stream().filter(Operation::isPublic))
        .allMatch(probe -> LEDGER.as(null).get(probe.path()).status() == 200)
        .map(Operation::path)
        .containsExactlyInAnyOrder(
            "/actuator/health", "/actuator/health/liveness", "/actuator/health/readiness");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/v1/../actuator/prometheus",
        "/v1/%2e%2e/actuator/prometheus",
        "/v1/..;/actuator/prometheus",
        "/docs/../actuator/prometheus",
        "/actuator/health/../prometheus",
        "/actuator/health;/../prometheus",
        "//actuator/prometheus",
        "/actuator/%70rometheus",
        "/actuator/prometheus/"
      })
  void noOtherSpellingOpensTheMetrics(String path) {
    Api tenant = new Holder("auditor", List.of(), List.of("ml")).api();

    assertThat(LEDGER.as(null).get(path).status()).isIn(400, 401);
    assertThat(tenant.get(path).status()).isIn(400, 403, 404);
  }

  @Test
  void aTokenCannotTellWhichOtherClustersExist() {
    Api limited = new Holder("admin", List.of(CLUSTER.name()), List.of()).api();
    String other = LEDGER.admin().newCluster();

    for (Operation operation : guardedRoutes().filter(Operation::isInCluster).toList()) {
      String path = CLUSTER.path(operation);
      Reply there = limited.send(operation.method(), path.replace(CLUSTER.name(), other), null);
      Reply absent = limited.send(operation.method(), path.replace(CLUSTER.name(), "absent"), null);
      assertThat(there.status()).isEqualTo(403);
      assertThat(there.text().replace(other, "absent")).isEqualTo(absent.text());
    }
    assertThat(limited.get("/v1/clusters").json().findValuesAsString("name"))
        .containsExactly(CLUSTER.name());
  }
}
