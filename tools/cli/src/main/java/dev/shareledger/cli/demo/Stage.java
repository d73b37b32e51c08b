package dev.shareledger.cli.demo;

import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.simulate.Conduct;
import dev.shareledger.cli.simulate.Hardware;
import dev.shareledger.cli.simulate.SimulatedNode;
import dev.shareledger.cli.simulate.Uplink;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The demo's cluster, its simulated nodes, and the callers that act on it. */
final class Stage implements AutoCloseable {
  /** On each of its commands. The console marks a cluster that was created with it. */
  static final String REFERENCE = "simulated";

  static final String OPERATOR = "demo-operator";
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration LEASE = Duration.ofSeconds(40);

  private final Terminal terminal;
  private final URI server;
  private final DevTokens tokens;
  private final String cluster;
  private final Map<String, Client> callers = new HashMap<>();
  private final List<SimulatedNode> nodes = new ArrayList<>();

  Stage(Terminal terminal, URI server, DevTokens tokens, String cluster) {
    this.terminal = terminal;
    this.server = server;
    this.tokens = tokens;
    this.cluster = cluster;
  }

  String cluster() {
    return cluster;
  }

  Route route(String... segments) {
    return Route.commands(cluster).then(segments);
  }

  private Endpoint endpoint(
      String subject, String role, List<String> namespaces, @Nullable String node) {
    return new Endpoint(
        server,
        tokens.mint(
            subject, List.of(role), List.of(cluster), namespaces, node, Duration.ofDays(365)));
  }

  /** The operator, or else the portal of a tenant, which may act only there. */
  Client caller(String who) {
    return callers.computeIfAbsent(
        who,
        unused ->
            new Client(
                who.equals(OPERATOR)
                    ? endpoint(who, "admin", List.of(), null)
                    : endpoint("demo-" + who + "-portal", "platform", List.of(who), null),
                terminal,
                PATIENCE,
                PATIENCE));
  }

  /** A refusal is part of the play. Anything else that goes wrong is thrown. */
  Response send(String who, String method, Route route, String body, String reason) {
    Response response =
        caller(who)
            .send(
                new Request(
                    method,
                    route.with("reason", reason).with("reference", REFERENCE),
                    Map.of("Idempotency-Key", UUID.randomUUID().toString()),
                    body));
    if (response.status() != 409) {
      response.body();
    }
    return response;
  }

  SimulatedNode simulate(String node) {
    return simulate(node, LEASE);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Only its failure matters, and that is told.
  SimulatedNode simulate(String node, Duration lease) {
    SimulatedNode simulated =
        new SimulatedNode(
            new Uplink(
                endpoint("demo-" + node, "node", List.of(), node), cluster, node, null, lease),
            new Hardware(),
            Conduct.FAULTLESS,
            line -> {});
    nodes.add(simulated);
    simulated
        .start()
        .whenComplete(
            (unused, failure) -> {
              if (failure != null) {
                terminal.note(
                    "warning: the simulated " + node + " has stopped: " + failure.getMessage());
              }
            });
    return simulated;
  }

  /** Waits until what a route answers has come to something. */
  void await(Route route, Predicate<Json> done) {
    long start = System.nanoTime();
    while (!done.test(caller(OPERATOR).get(route))) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw Failure.error("the demo waited in vain for " + route);
      }
      Client.sleep(Duration.ofMillis(50));
    }
  }

  @Override
  public void close() {
    nodes.forEach(SimulatedNode::close);
  }
}
