package dev.shareledger.cli.simulate;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A node's requests, each sent once: it decides for itself when to try again. */
public final class Uplink {
  // A connection that has died unnoticed keeps the node deaf for a whole poll and the grace.
  private static final long LONGEST_POLL_SECONDS = 15;
  private static final Duration GRACE = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Route cluster;
  private final String node;
  private final @Nullable String driver;
  private final Duration lease;

  /** With a null driver it stands in for all of the node's. */
  public Uplink(
      Endpoint endpoint, String cluster, String node, @Nullable String driver, Duration lease) {
    this.endpoint = endpoint;
    this.cluster = Route.commands(cluster);
    this.node = node;
    this.driver = driver;
    this.lease = lease;
  }

  Duration lease() {
    return lease;
  }

  /** One driver among several is not the kubelet. */
  boolean hasPods() {
    return driver == null;
  }

  Json heartbeat(@Nullable Long cleanAfter) {
    return send(
            Request.post(
                cluster.then("nodes", node, "heartbeat"),
                Json.object("leaseSeconds", lease.toSeconds(), "cleanAfter", cleanAfter)),
            0)
        .body();
  }

  /** At once if there is no revision to wait beyond. */
  Json assignments(@Nullable String after, long seconds) {
    Route route = cluster.then("nodes", node, "assignments").with("driver", driver);
    if (after == null) {
      return send(Request.get(route), 0).body();
    }
    long wait = Math.min(seconds, Math.min(LONGEST_POLL_SECONDS, lease.toSeconds()));
    return send(Request.get(route.with("after", after).with("waitSeconds", wait)), wait).body();
  }

  Response report(Assignment share, Json report) {
    return send(
        Request.post(
            cluster.then("shares", share.id(), "status"),
            report.with("generation", share.generation()).with("node", node)),
        0);
  }

  Response reportLimit(String storageDriver, Json report) {
    return send(
        Request.put(cluster.then("nodes", node, "volume-limits", storageDriver), report), 0);
  }

  /** Takes the route of an attachment. */
  Response aboutVolume(String storageDriver, String volume, Function<Route, Request> request) {
    return send(
        request.apply(cluster.then("nodes", node, "attachments", storageDriver, volume)), 0);
  }

  /** The pod as the ledger has it, which a node's own token may not read. */
  Response read(PodAssignment pod) {
    return send(Request.get(routeOf(pod)), 0);
  }

  private Route routeOf(PodAssignment pod) {
    return cluster.then(
        "namespaces", pod.json().text("namespace"), "pods", pod.json().text("name"));
  }

  Response report(PodAssignment pod, Json status) {
    Route route = routeOf(pod).then("status").with("uid", pod.uid());
    return send(Request.post(route, status.with("observedGeneration", pod.generation())), 0);
  }

  /** What a node logs of a report that has not succeeded. */
  static String turnedDown(Response response) {
    return "its report was turned down: " + response.failure(UnaryOperator.identity()).sentence();
  }

  /** A driver outlasts any fault of the server's, where a verb would give up. */
  private Response send(Request request, long waitSeconds) {
    Response response =
        new Client(endpoint, Terminal.system(), GRACE.plusSeconds(waitSeconds), Duration.ZERO)
            .send(request);
    if (response.status() >= 500) {
      throw Failure.unavailable(response.failure(UnaryOperator.identity()).sentence());
    }
    return response;
  }
}
