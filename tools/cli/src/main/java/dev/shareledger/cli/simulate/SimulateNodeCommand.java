package dev.shareledger.cli.simulate;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.nodes.NodeVerbs;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.domain.node.Watch;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs simulated nodes until it is stopped, and prints what they do. */
@Command(
    name = "simulate-node",
    description = "Play the drivers and kubelets of nodes. It enforces nothing.",
    footer = {
      "",
      "It touches no device, yet the ledger believes its reports: keep it away from real nodes.",
      "",
      "Examples:",
      "  shareledger simulate-node --all",
      "  shareledger simulate-node node-a --delay 2s --fail retryable --fail-rate 0.3",
      "  shareledger simulate-node node-a --lease 5s --silent-after 10s --silent-for 20s"
    })
public final class SimulateNodeCommand extends Verb {
  // Each takes a thread and a connection.
  private static final int MAX_NODES = 1_000;
  private static final Duration TICK = Duration.ofMillis(20);

  @Parameters(arity = "0..*", paramLabel = "NODE", description = "The nodes, without --all.")
  List<String> names = new ArrayList<>();

  @Option(names = "--all", order = 10, description = "Every node that is applied now.")
  boolean all;

  @Option(
      names = "--driver",
      paramLabel = "NAME",
      order = 11,
      description = "Only this driver's shares, and no pods.")
  @Nullable String driver;

  @Option(
      names = "--lease",
      paramLabel = "TIME",
      order = 12,
      converter = Durations.class,
      description = "From 1s to 1d (default: 40s).")
  Duration lease = Duration.ofSeconds(Watch.USUAL_LEASE_SECONDS);

  @Option(
      names = "--self-stop",
      order = 13,
      description = "Drop every share when the lease ends unrenewed.")
  boolean selfStop;

  @Mixin ConductOptions switches = new ConductOptions();

  @Option(
      names = "--silent-after",
      paramLabel = "TIME",
      order = 30,
      converter = Durations.class,
      description = "Send nothing from then on.")
  @Nullable Duration silentAfter;

  @Option(
      names = "--silent-for",
      paramLabel = "TIME",
      order = 31,
      converter = Durations.class,
      description = "End that silence after this long.")
  @Nullable Duration silentFor;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      order = 32,
      converter = Durations.class,
      description = "Stop after this long (default: at Ctrl-C).")
  @Nullable Duration runFor;

  @Option(
      names = "--until-idle",
      order = 33,
      description = "Stop once no node has anything left to do.")
  boolean untilIdle;

  @Mixin ServerOptions server = new ServerOptions();

  public SimulateNodeCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    check();
    Conduct conduct = switches.conduct();
    if (driver != null && !conduct.pods().equals(PodConduct.HEALTHY)) {
      throw Failure.usage("--driver runs no pods, so it takes none of the switches for them");
    }
    Client client = server.connect(terminal);
    String cluster = server.cluster(terminal);
    List<String> nodes =
        all
            ? everyNode(client, cluster)
            : names.stream().map(NodeVerbs::nameIn).distinct().toList();
    if (nodes.size() > MAX_NODES) {
      throw Failure.usage(
          "simulate-node plays at most "
              + MAX_NODES
              + " nodes; name fewer, and run it several times");
    }
    terminal.note(
        "Simulating "
            + Cells.count(nodes.size(), "node")
            + ". This enforces nothing: no device is touched, whatever it reports.");
    // The JDK would keep five connections, and open the others anew for each request.
    System.setProperty("http.maxConnections", Integer.toString(MAX_NODES));
    Map<String, SimulatedNode> running = new LinkedHashMap<>();
    for (String node : nodes) {
      Hardware hardware =
          selfStop
              ? new Hardware(() -> say(node, "dropped its shares, as its lease has ended"))
              : new Hardware();
      running.put(
          node,
          new SimulatedNode(
              new Uplink(client.endpoint(), cluster, node, driver, lease),
              hardware,
              conduct,
              line -> say(node, line)));
    }
    try {
      supervise(running);
    } finally {
      running.values().forEach(SimulatedNode::close);
    }
    return Exit.OK;
  }

  private void check() {
    if (all == !names.isEmpty()) {
      throw Failure.usage("simulate-node needs either the names of nodes, or --all");
    }
    Durations.seconds("--lease", lease, 1);
    if (silentFor != null && silentAfter == null) {
      throw Failure.usage("--silent-for needs --silent-after");
    }
    if (untilIdle && silentAfter != null && silentFor == null && runFor == null) {
      throw Failure.usage(
          "a silent node is never idle; give --silent-for or --for with --until-idle");
    }
  }

  private static List<String> everyNode(Client client, String cluster) {
    List<String> nodes = new ArrayList<>();
    client.list(
        Route.commands(cluster).then("nodes"),
        MAX_NODES + 1,
        node -> nodes.add(node.text("metadata", "name")));
    if (nodes.isEmpty()) {
      throw Failure.error("cluster " + cluster + " has no nodes", "`shareledger apply` adds some.");
    }
    return nodes;
  }

  private void supervise(Map<String, SimulatedNode> running) {
    long start = System.nanoTime();
    Map<String, CompletableFuture<Void>> ends = new LinkedHashMap<>();
    while (true) {
      Duration age = Duration.ofNanos(System.nanoTime() - start);
      running.forEach(
          (name, node) -> {
            node.silence(isSilentAt(age));
            rethrow(name, ends.computeIfAbsent(name, first -> node.start()));
          });
      boolean idle = untilIdle && running.values().stream().allMatch(SimulatedNode::isIdle);
      if (idle || (runFor != null && age.compareTo(runFor) >= 0)) {
        return;
      }
      Client.sleep(TICK);
    }
  }

  private boolean isSilentAt(Duration age) {
    return silentAfter != null
        && age.compareTo(silentAfter) >= 0
        && (silentFor == null || age.compareTo(silentAfter.plus(silentFor)) < 0);
  }

  private static void rethrow(String node, CompletableFuture<Void> end) {
    try {
      end.getNow(null);
    } catch (CompletionException e) {
      throw e.getCause() instanceof Failure failure ? failure.about(NodeVerbs.label(node)) : e;
    }
  }

  private synchronized void say(String node, String line) {
    terminal.print(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + node + " " + line);
    terminal.out().flush();
  }
}
