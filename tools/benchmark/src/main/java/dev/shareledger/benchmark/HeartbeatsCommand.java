package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures what a fleet's heartbeats cost the allocation rate, and the rate of whole lives. */
@Command(
    name = "heartbeats",
    description = "Measure what the heartbeats of a large fleet cost the allocation rate.")
final class HeartbeatsCommand extends Bench {
  // The main benchmark's fleet, which has room for the most clients allowed.
  private static final int UNWATCHED_NODES = 100;
  private static final int MAX_PAIRS = 100;
  private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);
  private static final Duration MAX_INTERVAL = Duration.ofSeconds(Beater.LEASE_SECONDS / 4);

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Nodes that heartbeat (default: 5000).")
  int nodes = 5_000;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Between a node's heartbeats; a round is half of it (default: 10s).")
  Duration interval = Duration.ofSeconds(10);

  @Option(names = "--clients", paramLabel = "N", description = "Callers at once (default: 64).")
  int clients = 64;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Load before measuring, after the first heartbeats (default: 40s).")
  Duration warmup = Duration.ofSeconds(40);

  @Option(
      names = "--pairs",
      paramLabel = "N",
      description = "Of rounds with and without heartbeats (default: 6).")
  int pairs = 6;

  HeartbeatsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void checkFlags() {
    requireCount("--nodes", nodes, 2, BenchCommand.MAX_NODES);
    requireCount("--clients", clients, 1, BenchCommand.MAX_CLIENTS);
    requireCount("--pairs", pairs, 1, MAX_PAIRS);
    requireWarmup(warmup);
    if (interval.compareTo(MIN_INTERVAL) < 0 || interval.compareTo(MAX_INTERVAL) > 0) {
      throw Failure.usage(
          "--interval must be from 1s to 10s, not " + Report.seconds(interval) + "s");
    }
  }

  @Override
  int measure(Endpoint endpoint) throws IOException, InterruptedException {
    BenchCluster cluster = BenchCluster.create(endpoint, terminal);
    terminal.note(
        "Applying "
            + (UNWATCHED_NODES + nodes)
            + " nodes to the cluster "
            + cluster.name()
            + " ...");
    cluster.apply(Workload.fleet("node-", UNWATCHED_NODES));
    long start = cluster.apply(Workload.fleet(WatchedNodes.PREFIX, nodes));
    WatchedNodes watched = new WatchedNodes(nodes, node -> tokenOf(node, cluster, endpoint));
    HeartbeatLoad load = new HeartbeatLoad(endpoint, cluster.name(), watched, clients, interval);

    terminal.note("Sending the first heartbeats, and warming up ...");
    load.allocations(interval, true);
    load.allocations(warmup.dividedBy(2), true);
    // Both kinds, so that the compiler meets no new code once the measuring has begun.
    load.lives(warmup.dividedBy(4));
    load.allocations(warmup.dividedBy(4), true);
    HeartbeatCost cost = alternate(load);
    terminal.note("Measuring whole lives ...");
    HeartbeatLoad.Round lives = load.lives(interval);
    long end = cluster.position();

    cluster.awaitViews();
    terminal.note("Verifying the log and the views ...");
    List<String> faults =
        new Verifier(cluster, load.acknowledged()).verify(start, end, UNWATCHED_NODES + nodes);
    Json json = json(cluster, load, cost, lives, faults);
    return report(json, table(json, load), faults);
  }

  private String tokenOf(String node, BenchCluster cluster, Endpoint endpoint) {
    return ownTokens == null
        ? String.valueOf(endpoint.token())
        : ownTokens.mint(
            node, List.of("node"), List.of(cluster.name()), List.of(), node, Duration.ofDays(1));
  }

  private Duration round() {
    return interval.dividedBy(2);
  }

  /** Every other pair is reversed, so that a steady drift of the machine's speed cancels. */
  private HeartbeatCost alternate(HeartbeatLoad load) throws IOException {
    List<HeartbeatCost.Pair> measured = new ArrayList<>();
    for (int i = 0; i < pairs; i++) {
      boolean beatingFirst = i % 2 == 1;
      HeartbeatLoad.Round first = load.allocations(round(), beatingFirst);
      HeartbeatLoad.Round second = load.allocations(round(), !beatingFirst);
      HeartbeatCost.Pair pair =
          beatingFirst
              ? HeartbeatCost.Pair.of(second, first)
              : HeartbeatCost.Pair.of(first, second);
      terminal.note(
          "pair %d: %d allocations a second without heartbeats, %d with"
              .formatted(
                  i + 1, Report.rate(pair.without(), round()), Report.rate(pair.with(), round())));
      measured.add(pair);
    }
    return new HeartbeatCost(measured);
  }

  private Json json(
      BenchCluster cluster,
      HeartbeatLoad load,
      HeartbeatCost cost,
      HeartbeatLoad.Round lives,
      List<String> faults) {
    HeartbeatCost.Pair total = cost.total();
    Duration each = round().multipliedBy(pairs);
    return Json.object(
        "cluster", cluster.name(),
        "nodes", nodes,
        "intervalSeconds", Report.seconds(interval),
        "nodeTokens", ownTokens != null,
        "clients", clients,
        "allocationsPerSecond",
            Json.object(
                "without",
                Report.rate(total.without(), each),
                "with",
                Report.rate(total.with(), each)),
        "costPercent", total.costPercent(),
        "costPercentOfPairs", cost.pairs().stream().map(HeartbeatCost.Pair::costPercent).toList(),
        "goal", cost.verdict(),
        "heartbeatsPerSecond", Report.rate(total.heartbeatsInTime(), each),
        "heartbeatsInTimePercent", total.inTimePercent(),
        "livesPerSecond", Report.rate(lives.results().releases().completed(), lives.length()),
        "heartbeatMillisDuringLives", Report.latency(lives.results().heartbeats()::microsAt),
        "refusals", load.acknowledged().refusals().count(),
        "errors", load.errors(),
        "database", cluster.status().get("database"),
        "processors", Runtime.getRuntime().availableProcessors(),
        "verified", faults.isEmpty(),
        "faults", faults);
  }

  private Table table(Json json, HeartbeatLoad load) {
    String ofPairs =
        json.get("costPercentOfPairs").items().stream()
            .map(each -> each.text() + "%")
            .collect(Collectors.joining(", "));
    return new Table()
        .field(
            "Fleet",
            "%d nodes that heartbeat every %s s with %s, and %d that do not"
                .formatted(
                    nodes,
                    json.text("intervalSeconds"),
                    ownTokens == null ? "the admin's token" : "their own tokens",
                    UNWATCHED_NODES))
        .field(
            "Load",
            "%d clients, in %d pairs of rounds of %s s"
                .formatted(clients, pairs, Report.seconds(round())))
        .field(
            "Without heartbeats",
            json.text("allocationsPerSecond", "without") + " allocations a second")
        .field(
            "With heartbeats", json.text("allocationsPerSecond", "with") + " allocations a second")
        .field(
            "Heartbeats",
            "%s a second; %s%% were answered within their round"
                .formatted(json.text("heartbeatsPerSecond"), json.text("heartbeatsInTimePercent")))
        .field("Cost", json.text("costPercent") + "%; by pair " + ofPairs)
        .field("Goal", "under " + HeartbeatCost.GOAL_PERCENT + "%: " + json.text("goal"))
        .field("Whole lives", json.text("livesPerSecond") + " a second on watched nodes")
        .field("A heartbeat meanwhile", Report.latencyText(json.get("heartbeatMillisDuringLives")))
        .field("Refusals", json.text("refusals"))
        .field("Errors", Report.errorsText(load.errors()))
        .field(
            "Verified",
            json.get("verified").isTrue()
                ? "only first heartbeats are events, no node was lost, and every command is there once"
                : "NO");
  }
}
