package dev.shareledger.e2e.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;

/** One cluster, as one caller sees it. */
public record Cluster(Api api, String name) {
  /** A new cluster with these objects in it. */
  public static Cluster with(TestLedger ledger, String manifests) {
    Api admin = ledger.admin();
    return new Cluster(admin, admin.newCluster()).filled(manifests);
  }

  /** The same under a chosen name. */
  public static Cluster named(TestLedger ledger, String name, String manifests) {
    Api admin = ledger.admin();
    return new Cluster(admin, admin.newCluster(name)).filled(manifests);
  }

  private Cluster filled(String manifests) {
    expect(200, apply(manifests));
    return this;
  }

  public static Reply expect(int status, Reply reply) {
    assertThat(reply.status()).as("%s", reply).isEqualTo(status);
    return reply;
  }

  /** Checks a problem's status and reason, and returns its body. */
  public static JsonNode expectProblem(int status, String reason, Reply reply) {
    JsonNode problem = expect(status, reply).json();
    assertThat(problem.path("reason").asString()).as("%s", reply).isEqualTo(reason);
    return problem;
  }

  /** The text at a JSON pointer in each item. */
  public static List<String> column(Iterable<JsonNode> items, String pointer) {
    List<String> values = new ArrayList<>();
    items.forEach(item -> values.add(item.at(pointer).asString()));
    return values;
  }

  public static long gibibytes(JsonNode quantity) {
    return Long.parseLong(quantity.asString().replace("Gi", ""));
  }

  public static String shareId(Reply allocation) {
    return allocation.json().requiredAt("/status/ledger/shares/0/id").asString();
  }

  /** Waits for assertions to hold. The patience is for slow machines, and measures nothing. */
  public static void eventually(ThrowingRunnable assertions) {
    Awaitility.await()
        .atMost(Duration.ofSeconds(60))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100))
        .untilAsserted(assertions);
  }

  /** Sends a request to a path below the cluster's own. */
  public Reply send(String method, String path, String body, String... headers) {
    return api.send(method, "/v1/clusters/" + name + path, body, headers);
  }

  public Reply get(String path) {
    return send("GET", path, null);
  }

  public Reply apply(String manifests, String... headers) {
    return send("POST", "/apply", manifests, headers);
  }

  public Reply allocate(String namespace, String claim, String... headers) {
    return send("POST", "/namespaces/" + namespace + "/claims", claim, headers);
  }

  /** Allocates in the namespace {@code ml}, with a query such as {@code queue=true}. */
  public Reply ask(String query, String claims, String... headers) {
    return send("POST", "/namespaces/ml/claims?" + query, claims, headers);
  }

  public Reply place(String namespace, String pod, String... headers) {
    return send("POST", "/namespaces/" + namespace + "/pods", pod, headers);
  }

  /** The names of the claims in a state, in every namespace that the caller may read. */
  public List<String> claims(String state) {
    return column(list("/claims?state=" + state), "/metadata/name");
  }

  /** The same cluster, as a caller with one role in some namespaces sees it. */
  public Cluster as(TestLedger ledger, String role, String... namespaces) {
    String token =
        ledger
            .tokens()
            .mint(
                role, List.of(role), List.of(name), List.of(namespaces), null, Duration.ofHours(1));
    return new Cluster(ledger.as(token), name);
  }

  /** The same cluster, as the driver of some nodes sees it. They are parted by commas. */
  public Cluster asNode(TestLedger ledger, String nodes) {
    String token =
        ledger
            .tokens()
            .mint("driver", List.of("node"), List.of(name), List.of(), nodes, Duration.ofHours(1));
    return new Cluster(ledger.as(token), name);
  }

  public Reply heartbeat(String node, long leaseSeconds, String... headers) {
    return send(
        "POST", "/nodes/" + node + "/heartbeat", "{leaseSeconds: " + leaseSeconds + "}", headers);
  }

  public Reply report(String shareId, String report) {
    return send("POST", "/shares/" + shareId + "/status", report);
  }

  public Reply release(String namespace, String claim, String... headers) {
    return send("DELETE", "/namespaces/" + namespace + "/claims/" + claim, null, headers);
  }

  public long position() {
    return expect(200, get("")).position();
  }

  /** One answer of the audit API, however far its view is. */
  public Reply query(String path) {
    return api.get("/v1/audit/clusters/" + name + path);
  }

  /** Every page of an audit list, once the view shows all commands so far. */
  public List<JsonNode> audit(String path) {
    long position = position();
    eventually(() -> expect(200, query("/events?limit=1&atLeast=" + position)));
    return pages(this::query, path);
  }

  /** Every page of a list of live objects. */
  public List<JsonNode> list(String path) {
    return pages(this::get, path);
  }

  public JsonNode projection() {
    return expect(200, api.get("/v1/ops/clusters/" + name + "/projections")).json().at("/items/0");
  }

  private static List<JsonNode> pages(Function<String, Reply> get, String path) {
    List<JsonNode> items = new ArrayList<>();
    String cursor = "";
    while (true) {
      JsonNode page = expect(200, get.apply(path + cursor)).json();
      page.get("items").forEach(items::add);
      if (page.get("next").isNull()) {
        return items;
      }
      cursor = (path.contains("?") ? "&" : "?") + "cursor=" + page.get("next").asString();
    }
  }
}
