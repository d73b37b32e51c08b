package dev.shareledger.e2e.support;

import static dev.shareledger.e2e.support.Workloads.machine;
import static dev.shareledger.e2e.support.Workloads.pod;

import dev.shareledger.e2e.support.ShareScript.Step;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every command on nominations and volumes, with each kind of answer that records an event. */
public final class HintTour {
  private static final String PODS = "/namespaces/ml/pods";
  private static final String LIMIT = "/nodes/node-a/volume-limits/disk";
  private static final String VOLUME = "/nodes/node-a/attachments/disk/";

  private final Function<Step, Reply> sender;

  private HintTour(Function<Step, Reply> sender) {
    this.sender = sender;
  }

  public static void play(Function<Step, Reply> sender) {
    HintTour tour = new HintTour(sender);
    tour.nominating();
    tour.attaching();
  }

  /** Those of any tour's step. A nomination is for whichever version its pod has. */
  public static String[] headers(String method, String path, String key) {
    return method.equals("PUT") && path.contains("/nomination")
        ? new String[] {"Idempotency-Key", key, "If-Match", "*"}
        : new String[] {"Idempotency-Key", key};
  }

  private void nominating() {
    // Its victim never exits, and the nomination's expiry must not fall in a slow test.
    send("createCluster", 200, "PUT", "", "{settings: {victimSeconds: '86400'}}");
    send(
        "apply",
        200,
        "POST",
        "/apply?namespace=ml",
        machine("node-a", 4) + Workloads.priority("high", 9) + Workloads.disk("data"));
    send("placePod", 201, "POST", PODS, pod("low", 4, Workloads.mounting("data")));
    send("reportPod", 200, "POST", PODS + "/low/status", Workloads.running(1, 4));
    send("placePod", 202, "POST", PODS + "?queue=true", pod("wait", 4));
    send(
        "nominate",
        200,
        "PUT",
        PODS + "/wait/nomination",
        "{node: node-a, decisionId: d1, reason: why, algorithmVersion: v1}");
    send("nominate", 200, "PUT", PODS + "/wait/nomination", "{node: node-z, decisionId: d2}");
    send("withdrawNomination", 200, "DELETE", PODS + "/wait/nomination", null);
    send("nominate", 409, "PUT", PODS + "/low/nomination", "{node: node-a, decisionId: d3}");
    send("nominate", 200, "PUT", PODS + "/wait/nomination", "{node: node-a, decisionId: d4}");
    send("deletePod", 200, "DELETE", PODS + "/wait", null);
    send("placePod", 202, "POST", PODS + "?queue=true", pod("high", 4, "priorityClassName: high"));
    send("withdrawNomination", 409, "DELETE", PODS + "/high/nomination", null);
  }

  private void attaching() {
    send("reportVolumeLimit", 200, "PUT", LIMIT, "{count: 2, sequence: 5, driverVersion: v2}");
    send("reportVolumeLimit", 409, "PUT", LIMIT, "{count: 3, sequence: 6, driverVersion: v1}");
    send("reportVolumeLimit", 200, "PUT", LIMIT, "{error: no answer}");
    send("attach", 200, "PUT", VOLUME + "data", null);
    send("reportAttachment", 200, "POST", VOLUME + "data/status", "{state: Attached}");
    send("attach", 200, "PUT", VOLUME + "other", null);
    send("attach", 409, "PUT", VOLUME + "third", null);
    send(
        "reportAttachment",
        200,
        "POST",
        VOLUME + "other/status",
        "{state: Failed, failure: capacity, message: full}");
    Stream.of("pause", "accept", "restore", "resume")
        .forEach(
            verb ->
                send(
                    verb + "VolumeLimits",
                    200,
                    "POST",
                    "/volume-limits/" + verb,
                    "{driver: disk}"));
    send("detach", 200, "DELETE", VOLUME + "data", null);
  }

  private void send(String operation, int status, String method, String path, String body) {
    Cluster.expect(status, sender.apply(new Step(operation, status, method, path, body)));
  }
}
