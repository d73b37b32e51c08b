package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/** Loads one made ledger into a server, and measures what auditors and operators wait for. */
record HistoryRun(
    Terminal terminal, Endpoint endpoint, MadeLedger ledger, Path export, List<String> faults) {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration POLL = Duration.ofMillis(100);

  Json measure(Duration warmup, int queries) throws IOException, InterruptedException {
    Client client = new Client(endpoint, terminal, PATIENCE, PATIENCE);
    make();
    terminal.note("Verifying it offline ...");
    long verify = rate(files("verify"));
    long restore = restore(client);
    terminal.note("Querying it ...");
    Map<String, Json> latencies = new LinkedHashMap<>();
    new Questions(client, ledger, faults)
        .measure(warmup, queries)
        .forEach((kind, micros) -> latencies.put(kind, latency(micros)));
    latencies.put("checkpoint", latency(checkpoints(client, Math.min(queries, 100))));
    terminal.note("Rebuilding its views ...");
    long rebuild = rate(List.of("rebuild"));
    new Questions(client, ledger, faults).measure(Duration.ZERO, Math.min(queries, 100));
    terminal.note("Exporting it ...");
    long exported = rate(List.of("export", export.toString()));
    return Json.object(
        "events",
        ledger.size,
        "millis",
        latencies,
        "eventsPerSecond",
        Json.object("rebuild", rebuild, "verify", verify, "export", exported, "restore", restore));
  }

  void make() throws IOException {
    terminal.note("Making a ledger of " + ledger.size + " events ...");
    try (Progress progress = new Progress(terminal, "Deciding")) {
      ledger.write(export, progress);
    }
  }

  /** Returns the events a second, once the views have them too. */
  long restore(Client client) throws IOException, InterruptedException {
    terminal.note("Restoring it as the cluster " + ledger.name + " ...");
    long rate = rate(files("restore"));
    BenchCluster cluster = new BenchCluster(client, ledger.name);
    awaitRelay(cluster);
    cluster.awaitViews();
    return rate;
  }

  /** A place for an export that is gone when the process is, also after Ctrl-C. */
  static Path exportIn(Path parent) throws IOException {
    Path folder = Files.createTempDirectory(parent, "shareledger-bench-");
    Path export = folder.resolve("export");
    // They are deleted in reverse order.
    Stream.of(folder, export, Path.of(export + ".checkpoint"), Path.of(export + ".keys"))
        .forEach(path -> path.toFile().deleteOnExit());
    return export;
  }

  private List<String> files(String verb) {
    return List.of(
        verb,
        "--export",
        export.toString(),
        "--checkpoint",
        export + ".checkpoint",
        "--key",
        export + ".keys");
  }

  /** Runs a verb as a user would, and returns how many events it has got through in a second. */
  private long rate(List<String> words) throws IOException, InterruptedException {
    Map<String, String> variables = new HashMap<>(terminal.environment());
    variables.put("SHARELEDGER_SERVER", endpoint.server().toString());
    variables.put("SHARELEDGER_TOKEN", String.valueOf(endpoint.token()));
    variables.put("SHARELEDGER_CLUSTER", ledger.name);
    Optional<String> launcher = terminal.variable("SHARELEDGER_LAUNCHER");
    long start = System.nanoTime();
    int exitCode;
    if (launcher.isPresent()) {
      ProcessBuilder verb =
          new ProcessBuilder(Stream.concat(launcher.stream(), words.stream()).toList());
      verb.environment().putAll(variables);
      exitCode =
          verb.redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start()
              .waitFor();
    } else {
      Terminal quiet =
          new Terminal(
              terminal.in(), new PrintWriter(Writer.nullWriter()), terminal.err(), variables);
      exitCode = dev.shareledger.cli.Main.run(quiet, words.toArray(String[]::new));
    }
    if (exitCode != 0) {
      throw Failure.error(words.get(0) + " ended with exit code " + exitCode);
    }
    return Report.rate(ledger.size, Duration.ofNanos(System.nanoTime() - start).plusMillis(1));
  }

  private static void awaitRelay(BenchCluster cluster) {
    long moved = System.nanoTime();
    for (long seen = Long.MAX_VALUE; seen > 0; Client.sleep(POLL)) {
      Json relay = cluster.status().get("relay");
      if (relay.get("lag").number() != seen) {
        seen = relay.get("lag").number();
        moved = System.nanoTime();
      } else if (System.nanoTime() - moved > PATIENCE.toNanos()) {
        throw Failure.error(
            "the relay has stood " + seen + " events behind for a minute", relay.text("error"));
      }
    }
  }

  /** The time from a command's answer until a checkpoint of it is served. */
  private Histogram checkpoints(Client client, int count) {
    Histogram micros = new Histogram(3);
    Route freeze = Route.commands(ledger.name).then("namespaces", Workload.TENANT, "freeze");
    for (int i = 0; i < count; i++) {
      long position =
          client
              .send(new Request(i % 2 == 0 ? "PUT" : "DELETE", freeze, Map.of(), ""))
              .position()
              .orElseThrow();
      long start = System.nanoTime();
      if (!client
          .send(Request.get(Route.audit(ledger.name).then("checkpoint").with("atLeast", position)))
          .succeeded()) {
        faults.add("no checkpoint was served of event " + position);
      }
      micros.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start));
    }
    return micros;
  }

  private static Json latency(Histogram micros) {
    return Report.latency(micros::getValueAtPercentile);
  }
}
