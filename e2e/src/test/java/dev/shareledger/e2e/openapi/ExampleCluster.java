package dev.shareledger.e2e.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.time.Duration;
import org.awaitility.Awaitility;
import tools.jackson.databind.JsonNode;

/** A new cluster in which the description's examples have been applied, allocated and started. */
public final class ExampleCluster {
  private final Api admin = TestLedger.shared().admin();
  private final String name = admin.newCluster();
  private final String shareId;

  public ExampleCluster() {
    Reply applied = send(admin, Described.operation("apply"), "");
    assertThat(applied.status()).as("%s", applied).isEqualTo(200);
    Reply claim = send(admin, Described.operation("allocate"), "");
    assertThat(claim.status()).as("%s", claim).isEqualTo(201);
    shareId = claim.json().requiredAt("/status/ledger/shares/0/id").asString();
    Cluster.expect(201, send(admin, Described.operation("placePod"), ""));
    Cluster.expect(201, send(admin, Described.operation("startRollout"), ""));
    // The rollout's first step follows its start, and comes before any read.
    awaitViews(admin.get("/v1/clusters/" + name + "/pods").position());
  }

  public String name() {
    return name;
  }

  /** On a busy machine, the views may need longer than one query waits. */
  public void awaitViews(long position) {
    String path = "/v1/audit/clusters/" + name + "/events?limit=1&atLeast=" + position;
    Awaitility.await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofMinutes(2))
        .until(() -> admin.get(path).status() == 200);
  }

  /** The route's path, with the examples' names in it. */
  public String path(Operation operation) {
    String path = operation.path().replace("{cluster}", name);
    for (JsonNode parameter : operation.parametersIn("path")) {
      String variable = parameter.get("name").asString();
      if (path.contains("{" + variable + "}")) {
        String value =
            operation.path().contains("/shares/{" + variable + "}")
                ? shareId
                : parameter.required("example").asString();
        path = path.replace("{" + variable + "}", value);
      }
    }
    return path;
  }

  /** Sends the route's example. */
  public Reply send(Api caller, Operation operation, String query, String... headerPairs) {
    String target = operation.withExampleQuery(path(operation), query);
    return caller.send(operation.method(), target, operation.exampleBody(), headerPairs);
  }

  /** Sends the route's example so that it changes nothing. */
  public Reply rehearse(Api caller, Operation operation) {
    return send(caller, operation, operation.takes("dryRun") ? "dryRun=true" : "");
  }
}
