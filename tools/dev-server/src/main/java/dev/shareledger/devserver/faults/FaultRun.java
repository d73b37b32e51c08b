package dev.shareledger.devserver.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Download;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.web.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.LoggerFactory;

/** Strikes a rig under load, and then has everything checked. */
final class FaultRun {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final int ANSWERS_BETWEEN = 50;

  private final Terminal terminal;
  private final Rig rig;
  private final Endpoint audit;
  private final Map<String, Set<String>> checkpoints = new ConcurrentHashMap<>();
  private final List<String> faults = new ArrayList<>();
  private long events;

  FaultRun(Terminal terminal, Rig rig) {
    this.terminal = terminal;
    this.rig = rig;
    audit = rig.endpoint(rig.audit);
  }

  /** Prints what it did, and returns what is wrong. */
  List<String> run(int count, long seed) throws IOException, InterruptedException, SQLException {
    Nemesis nemesis = new Nemesis(rig, seed);
    Map<String, Integer> struck = new TreeMap<>();
    ScheduledExecutorService witness =
        Executors.newSingleThreadScheduledExecutor(Threads.named("witness"));
    try (Clients clients = new Clients(rig)) {
      clients.start();
      Threads.repeat(
          witness,
          Duration.ofMillis(250),
          "collect checkpoints",
          () -> Clients.CLUSTERS.forEach(this::collectCheckpoint));
      for (int done = 0; done < count && recovers(clients); done++) {
        String fault = nemesis.strike();
        struck.merge(fault, 1, Integer::sum);
        terminal.note(
            "%d of %d: %s; %d commands answered"
                .formatted(done + 1, count, fault, clients.answered.get()));
      }
      if (!recovers(clients) || !clients.finish(PATIENCE)) {
        faults.add("stuck: commands got no answer for " + PATIENCE.toSeconds() + " s");
      }
      rig.services().stream()
          .filter(service -> !service.isAlive())
          .forEach(service -> faults.add(service.name() + " has ended by itself"));
      Threads.stop(witness);
      for (String cluster : Clients.CLUSTERS) {
        check(cluster, requireNonNull(clients.calls.get(cluster)).values());
      }
      clients.surprises.stream()
          .limit(5)
          .forEach(surprise -> faults.add("unexpected: " + surprise));
      Table table = new Table();
      struck.forEach((fault, times) -> table.row(fault, times.toString()));
      table
          .row("Commands answered", clients.answered.toString())
          .row("  attempts repeated", clients.repeated.toString())
          .row("  answered from their keys", clients.replayed.toString())
          .row("Events checked", Long.toString(events))
          .row(
              "Checkpoints checked",
              Integer.toString(checkpoints.values().stream().mapToInt(Set::size).sum()))
          .print(terminal, "");
    } finally {
      witness.shutdownNow();
    }
    return faults;
  }

  /** Each fault must meet a ledger that is at work. */
  private static boolean recovers(Clients clients) throws InterruptedException {
    long wanted = clients.answered.get() + ANSWERS_BETWEEN;
    for (long start = System.nanoTime(); clients.answered.get() < wanted; Thread.sleep(20)) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        return false;
      }
    }
    return true;
  }

  private void collectCheckpoint(String cluster) {
    try (Download note =
        new Client(audit, terminal, Duration.ofSeconds(2), Duration.ZERO)
            .download(Request.get(Route.audit(cluster).then("checkpoint")))) {
      checkpoints
          .computeIfAbsent(cluster, unused -> ConcurrentHashMap.newKeySet())
          .add(note.text());
    } catch (Failure | IOException away) {
      LoggerFactory.getLogger(FaultRun.class).debug("No checkpoint just now", away);
    }
  }

  private void check(String cluster, Collection<Call> calls) throws IOException {
    Client client = new Client(audit, terminal, PATIENCE, PATIENCE);
    long head =
        new Client(rig.endpoint(rig.commands.get(0)), terminal, PATIENCE, PATIENCE)
            .get(Route.commands(cluster).then("status"))
            .get("position")
            .number();
    try (Download last =
        client.download(
            Request.get(Route.audit(cluster).then("checkpoint").with("atLeast", head)))) {
      checkpoints.computeIfAbsent(cluster, unused -> new HashSet<>()).add(last.text());
    }
    Checker checker = new Checker(checkpoints.getOrDefault(cluster, Set.of()));
    try (Download export = client.download(Request.get(Route.audit(cluster).then("export")));
        BufferedReader lines = new BufferedReader(new InputStreamReader(export.body(), UTF_8))) {
      lines.lines().forEach(line -> checker.event(line.getBytes(UTF_8)));
    }
    List<Json> shares = new ArrayList<>();
    client.list(
        Route.audit(cluster).then("shares").with("atLeast", head),
        share ->
            shares.add(
                Json.object(
                    "id",
                    share.get("id"),
                    "pool",
                    share.get("pool"),
                    "device",
                    share.get("device"),
                    "fromPosition",
                    share.get("fromPosition"),
                    "toPosition",
                    share.get("toPosition"))));
    checker.views(shares);
    events += checker.size();
    checker.verdict(calls).forEach(fault -> faults.add(cluster + ": " + fault));
  }
}
