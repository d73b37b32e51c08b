package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.namespace;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.openapi.Contract;
import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** One cluster's jobs. Every answer is held to the OpenAPI description. */
record Ops(Cluster cluster) {
  /** A cluster with rows in every table of the views, both open and ended. */
  static Cluster busyCluster(TestLedger ledger) {
    Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")) + namespace("ml"));
    expect(
        201,
        cluster.allocate(
            "ml", claim("a", "10Gi").replace("{name: a}", "{name: a, labels: {team: x}}")));
    expect(201, cluster.allocate("ml", claim("b", "20Gi")));
    expect(409, cluster.allocate("ml", claim("c", "70Gi")));
    expect(200, cluster.apply(slice("node-a", 2, sharedGpu("gpu-0", "25Gi"))));
    expect(200, cluster.release("ml", "a"));
    cluster.audit("/shares");
    return cluster;
  }

  Reply send(String method, String path, String body, String... headers) {
    return cluster.api().send(method, "/v1/ops/clusters/" + cluster.name() + path, body, headers);
  }

  String start(String path) {
    String operation = path.replaceAll("\\?.*|.*/", "");
    return checked(operation, 202, send("POST", path, null)).json().required("id").asString();
  }

  JsonNode job(String id) {
    return checked("getJob", 200, send("GET", "/jobs/" + id, null)).json();
  }

  JsonNode ended(String id) {
    eventually(() -> assertThat(job(id).get("state").asString()).isNotEqualTo("Running"));
    return job(id);
  }

  JsonNode succeeded(String id) {
    JsonNode job = ended(id);
    assertThat(job.get("state").asString()).as("%s", job).isEqualTo("Succeeded");
    assertThat(job.get("done")).isEqualTo(job.get("total"));
    return job;
  }

  JsonNode compare() {
    return succeeded(start("/projections/audit/compare")).required("comparison");
  }

  static Reply checked(String operation, int status, Reply reply) {
    return Contract.check(Described.operation(operation), status, reply);
  }

  /** Waits for the log, and the views, to have this many of the operators' actions. */
  List<JsonNode> actions(int count) {
    eventually(() -> assertThat(cluster.audit("/events?type=operator.acted")).hasSize(count));
    return cluster.audit("/events?type=operator.acted");
  }
}
