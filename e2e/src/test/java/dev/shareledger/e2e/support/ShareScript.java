package dev.shareledger.e2e.support;

import static dev.shareledger.e2e.support.Cluster.shareId;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;

import java.util.function.Function;

/**
 * Every command on nodes, shares and allocated claims, with each kind of answer that records an
 * event. It starts from a cluster that has the class, and node-a with one shared GPU of 80Gi.
 */
public final class ShareScript {
  /** One command, with the id of its route in the description and the status that it must get. */
  public record Step(String operation, int status, String method, String path, String body) {}

  private static final String CLAIMS = "/namespaces/ml/claims";

  private final Function<Step, Reply> sender;

  private ShareScript(Function<Step, Reply> sender) {
    this.sender = sender;
  }

  public static void play(Function<Step, Reply> sender) {
    ShareScript script = new ShareScript(sender);
    script.unwatched();
    script.resizing();
    script.migrating();
    script.ending();
    script.fencing();
  }

  private void unwatched() {
    post(
        "apply",
        200,
        "/apply",
        node("node-b")
            + slice("node-b", 1, sharedGpu("gpu-0", "80Gi"), sharedGpu("gpu-1", "80Gi"))
            + Manifests.quota("pods: 1, gpu.deviceclass.shareledger.dev/memory: 150Gi"));
    allocate("quiet");
    post("resizeClaim", 200, CLAIMS + "/quiet/resize", size("20Gi"));
    post("renewClaim", 200, CLAIMS + "/quiet/renew", "{ttlSeconds: 9000}");
    post("migrateClaim", 200, CLAIMS + "/quiet/migration?node=node-b", null);
    Reply pair = post("allocate", 201, CLAIMS + "?node=node-b", claim("pair", "1Gi", 2));
    String second = pair.json().at("/status/ledger/shares/1/id").asString();
    post("forceRelease", 200, "/shares/" + second + "/release?reason=stuck", null);
    delete("release", 200, CLAIMS + "/pair");
    post("fenceNode", 200, "/nodes/node-b/fence", null);
    delete("unfenceNode", 200, "/nodes/node-b/fence");
    delete("release", 200, CLAIMS + "/quiet");
  }

  private void resizing() {
    post("heartbeat", 200, "/nodes/node-a/heartbeat", "{leaseSeconds: 9000}");
    post("heartbeat", 200, "/nodes/node-b/heartbeat", "{leaseSeconds: 9000}");
    String id = allocate("train");
    report(
        id,
        """
        {state: Enforced, limits: {memory: 9Gi}, used: true, health: Unhealthy, healthMessage: hot, data: {a: 1},
         conditions: [{type: Ready, status: 'True', reason: Up, message: up, lastTransitionTime: '2026-01-01T00:00:00Z'}],
         networkData: {interfaceName: eth1, ips: [192.0.2.5/24], hardwareAddress: '02:00:00:00:00:01'}}""");
    post("resizeClaim", 202, CLAIMS + "/train/resize", size("30Gi"));
    post("resizeClaim", 409, CLAIMS + "/train/resize", size("40Gi"));
    report(id, "{state: Enforced, generation: 2, limits: {memory: 30Gi}}");
    post("resizeClaim", 409, CLAIMS + "/train/resize", size("90Gi"));
    post("allocate", 409, CLAIMS + "?node=node-a", claim("beside", "60Gi"));
    post("allocate", 409, CLAIMS + "?node=node-b", claim("much", "70Gi", 2));
  }

  private void migrating() {
    String path = CLAIMS + "/train/migration";
    post("migrateClaim", 409, path + "?node=node-a", size("60Gi"));
    String aborted = target(post("migrateClaim", 202, path + "?node=node-b", size("60Gi")));
    delete("abortMigration", 200, path);
    report(aborted, "{state: Removed}");
    report(target(post("migrateClaim", 202, path + "?node=node-b", null)), "{state: Enforced}");
    post("migrateClaim", 202, path + "?node=node-a", null);
    delete("release", 200, CLAIMS + "/train");
    post("allocate", 409, CLAIMS + "?node=node-a", claim("beside", "60Gi"));
  }

  private void ending() {
    report(allocate("refused"), "{state: Failed, reason: Busy, message: no room}");
    String forced = allocate("forced");
    post("forceRelease", 200, "/shares/" + forced + "/release?reason=stuck", null);
    report("stray", "{state: Enforced, node: node-a}");
    report("stray", "{state: Removed, node: node-a}");
    send("haltReclaiming", 200, "PUT", "/reclaiming/halt", null);
    delete("resumeReclaiming", 200, "/reclaiming/halt");
  }

  private void fencing() {
    allocate("drained");
    post("drainNode", 200, "/nodes/node-a/drain", null);
    delete("undrainNode", 200, "/nodes/node-a/drain");
    long fence =
        post("fenceNode", 200, "/nodes/node-a/fence", null).json().get("cleanAfter").asLong();
    delete("unfenceNode", 409, "/nodes/node-a/fence");
    post("heartbeat", 200, "/nodes/node-a/heartbeat", "{cleanAfter: " + fence + "}");
    delete("deleteResourceQuota", 200, "/namespaces/ml/resourcequotas/gpus");
  }

  private static String size(String memory) {
    return "{requests: {gpu: {memory: " + memory + "}}}";
  }

  private static String target(Reply migration) {
    return migration.json().requiredAt("/status/ledger/migration/shares/0/id").asString();
  }

  private String allocate(String name) {
    return shareId(post("allocate", 201, CLAIMS + "?node=node-a", claim(name, "10Gi")));
  }

  private void report(String id, String body) {
    post("reportShare", 200, "/shares/" + id + "/status", body);
  }

  private Reply post(String operation, int status, String path, String body) {
    return send(operation, status, "POST", path, body);
  }

  private void delete(String operation, int status, String path) {
    send(operation, status, "DELETE", path, null);
  }

  private Reply send(String operation, int status, String method, String path, String body) {
    return Cluster.expect(status, sender.apply(new Step(operation, status, method, path, body)));
  }
}
