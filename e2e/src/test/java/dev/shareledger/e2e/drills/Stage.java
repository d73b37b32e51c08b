package dev.shareledger.e2e.drills;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.simulate.Conduct;
import dev.shareledger.cli.simulate.Hardware;
import dev.shareledger.cli.simulate.SimulatedNode;
import dev.shareledger.cli.simulate.Uplink;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * One drill's own cluster: node-a with a 40Gi GPU, a user's shell, and the node's simulated driver.
 */
final class Stage {
  private static final String NODE = "node-a";

  final Cli cli;
  final Cluster cluster;
  final Hardware hardware = new Hardware();

  private final TestLedger ledger;
  private final Phaser restarts;
  private final String token;
  private final List<String> said = new CopyOnWriteArrayList<>();
  private SimulatedNode driver;

  Stage(TestLedger ledger, Path home, Phaser restarts) {
    this.ledger = ledger;
    this.restarts = restarts;
    cluster = Cluster.with(ledger, Manifests.fleet(Manifests.steppedGpu("gpu-0", "40Gi", "5Gi")));
    cli = new Cli(home, ledger, cluster.name());
    token =
        ledger
            .tokens()
            .mint(
                NODE,
                List.of("node"),
                List.of(cluster.name()),
                List.of(),
                NODE,
                Duration.ofHours(1));
    startDriver(Conduct.FAULTLESS);
    awaitNode("Live");
  }

  void play(Consumer<Stage> drill) {
    try {
      drill.accept(this);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("The drill failed, after its driver said " + said, e);
    } finally {
      driver.close();
    }
  }

  /** Returns once the service has been stopped and started, which waits for every other drill. */
  void restartService() {
    long position = cluster.position();
    assertThat(restarts.arriveAndAwaitAdvance()).as("the restart").isPositive();
    eventually(() -> assertThat(cluster.position()).isGreaterThanOrEqualTo(position));
  }

  void startDriver(Conduct conduct) {
    // No slow machine may lose a node that the drill has not cut off.
    Uplink uplink =
        new Uplink(
            new Endpoint(URI.create(ledger.url()), token),
            cluster.name(),
            NODE,
            null,
            Duration.ofMinutes(5));
    driver = new SimulatedNode(uplink, hardware, conduct, said::add);
    driver
        .start()
        .exceptionally(
            failure -> {
              said.add("gave up: " + failure);
              return null;
            });
  }

  SimulatedNode driver() {
    return driver;
  }

  void awaitIdle() {
    eventually(() -> assertThat(driver.isIdle()).isTrue());
  }

  /** Cuts the driver off, with a last heartbeat that leaves it one second. */
  void loseNode() {
    awaitIdle();
    driver.silence(true);
    heartbeat("{\"leaseSeconds\": 1}");
    awaitNode("Lost");
  }

  JsonNode heartbeat(String body) {
    return expect(
            200,
            new Cluster(ledger.as(token), cluster.name())
                .send("POST", "/nodes/" + NODE + "/heartbeat", body))
        .json();
  }

  JsonNode node() {
    return expect(200, cluster.get("/nodes/" + NODE)).json().at("/status/ledger");
  }

  void awaitNode(String state) {
    eventually(() -> assertThat(node().path("state").asString()).isEqualTo(state));
  }

  /** Returns the ShareID. */
  String allocate(String name, String memory) {
    return Cluster.shareId(expect(201, cluster.allocate("ml", Manifests.claim(name, memory))));
  }

  String allocateAndEnforce(String name, String memory) {
    String id = allocate(name, memory);
    awaitShare(name, "Enforced");
    return id;
  }

  /** A claim's {@code status.ledger}. */
  JsonNode claim(String name) {
    return expect(200, cluster.get("/namespaces/ml/claims/" + name)).json().at("/status/ledger");
  }

  /** The text at a pointer in a claim's only share. */
  String share(String name, String pointer) {
    return claim(name).at("/shares/0" + pointer).asString("");
  }

  void awaitShare(String name, String state) {
    eventually(() -> assertThat(share(name, "/state")).isEqualTo(state));
  }

  /** What the ledger has left of the GPU, as it tells a claim that wants more than there is. */
  String free() {
    Reply reply = cluster.ask("dryRun=true", Manifests.claim("probe", "40Gi"));
    return reply.status() == 201
        ? "40Gi"
        : expect(409, reply)
            .json()
            .requiredAt("/refusal/requests/0/nearest/0/available")
            .asString();
  }

  /** The memory that the node has really set aside, by ShareID. */
  Map<String, String> held() {
    return hardware.shares().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, share -> share.getValue().get("memory")));
  }

  /** The types of the events so far that begin like this. */
  List<String> events(String prefix) {
    return Cluster.column(cluster.audit("/events"), "/type").stream()
        .map(type -> type.replaceAll("^dev\\.shareledger\\.|\\.v\\d+$", ""))
        .filter(type -> type.startsWith(prefix))
        .toList();
  }
}
