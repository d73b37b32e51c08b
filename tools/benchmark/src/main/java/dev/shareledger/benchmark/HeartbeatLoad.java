package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Stretches of load, with and without heartbeats, that add up to one run. */
final class HeartbeatLoad {
  // Enough for 500 heartbeats a second that each take a quarter of a second.
  private static final int BEATERS = 128;

  /** What one measured stretch saw, and how many heartbeats were due in it. */
  record Round(Results results, Duration length, long heartbeatsDue) {}

  private final Endpoint endpoint;
  private final Requests requests;
  private final WatchedNodes nodes;
  private final int clients;
  private final Duration interval;
  private final Commands acknowledged = new Commands();
  private final Map<String, Long> errors = new TreeMap<>();
  private int stretches;

  HeartbeatLoad(
      Endpoint endpoint, String cluster, WatchedNodes nodes, int clients, Duration interval) {
    this.endpoint = endpoint;
    this.requests = new Requests(endpoint, cluster);
    this.nodes = nodes;
    this.clients = clients;
    this.interval = interval;
  }

  /** Clients allocate and release on nodes that nobody watches. */
  Round allocations(Duration length, boolean beating) throws IOException {
    return play(length, beating, false);
  }

  /** Clients take shares through whole lives on the nodes that heartbeat. */
  Round lives(Duration length) throws IOException {
    return play(length, true, true);
  }

  private Round play(Duration length, boolean beating, boolean lives) throws IOException {
    String prefix = "round-" + stretches++ + "-client-";
    long start = System.nanoTime();
    Results results = new Results(start, start + length.toNanos(), acknowledged, errors);
    Beater.Timetable timetable =
        new Beater.Timetable(start, beating ? length : Duration.ZERO, nodes.size(), interval);
    try (Loop loop = new Loop(endpoint)) {
      loop.add(
          clients,
          (i, connection) ->
              lives
                  ? new LifeCaller(prefix + i, connection, requests, results, nodes)
                  : new Caller(prefix + i, connection, Caller.Habit.plain(requests), results));
      loop.add(
          BEATERS, (i, connection) -> new Beater(connection, requests, results, nodes, timetable));
      loop.run(now -> {});
    }
    return new Round(results, length, timetable.count());
  }

  Commands acknowledged() {
    return acknowledged;
  }

  Map<String, Long> errors() {
    return errors;
  }
}
