package dev.shareledger.benchmark;

import static java.util.Objects.requireNonNull;

import dev.shareledger.benchmark.kube.ControlPlane;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs ShareLedger, kube-scheduler and the ceiling on the same fleets and claims. */
@Command(
    name = "compare",
    description =
        "Measure against kube-scheduler, and against HTTP and sign-in with no work behind them.")
final class CompareCommand extends Measurement {

  private static final int SINGLE_CLAIMS = 200;

  @Option(names = "--runs", paramLabel = "N", description = "Of each measure (default: 3).")
  int runs = 3;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Load once the fleets are made (default: 1m).")
  Duration warmup = Duration.ofMinutes(1);

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Of each load (default: 10s).")
  Duration duration = Duration.ofSeconds(10);

  @Option(
      names = "--nodes",
      paramLabel = "N",
      description = "Of the largest fleet (default: 5000).")
  int nodes = 5_000;

  @Option(
      names = "--claims",
      paramLabel = "N",
      description =
          "For kube-scheduler at 100 nodes, and half at 1,000; 0 leaves it out (default: 1000).")
  int claims = 1_000;

  @Option(names = "--chart", paramLabel = "FILE", description = "Also draw the outcome, as SVG.")
  @Nullable Path chart;

  @Option(
      names = "--temp",
      paramLabel = "DIR",
      description = "Where to make the temporary folders.")
  Path temp = Path.of(System.getProperty("java.io.tmpdir"));

  private final Standings standings = new Standings();

  CompareCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    checkFlags();
    measureLedger();
    for (int run = 1; run <= runs && claims > 0; run++) {
      terminal.note("kube-scheduler, run " + run + " of " + runs + "...");
      measureScheduler(
          100,
          scheduler -> {
            standings.add(Figure.KUBE_SMALL, scheduler.rate("bulk-", claims));
            Histogram micros = scheduler.oneAtATime(SINGLE_CLAIMS);
            standings.add(Figure.KUBE_P50, micros.getValueAtPercentile(50) / 1e3);
            standings.add(Figure.KUBE_P99, micros.getValueAtPercentile(99) / 1e3);
          });
      measureScheduler(
          1_000,
          scheduler ->
              standings.add(Figure.KUBE_MEDIUM, scheduler.rate("bulk-", (claims + 1) / 2)));
    }
    int exit = report(standings.json(), standings.table(), List.of());
    if (chart != null) {
      Files.writeString(chart, SpeedChart.svg(standings.all()));
    }
    return exit;
  }

  private void checkFlags() {
    requireCount("--runs", runs, 1, 100);
    requireCount("--nodes", nodes, 10, BenchCommand.MAX_NODES);
    requireCount("--claims", claims, 0, 5_000);
    Bench.requireWarmup(warmup);
    if (duration.toSeconds() < 1 || duration.toMinutes() >= 10) {
      throw Failure.usage(
          "--duration must be from 1s to under 10m, not " + duration.toMillis() + "ms");
    }
    if (claims > 0) {
      Stream.of("etcd", "kube-apiserver", "kube-scheduler").forEach(this::program);
    }
  }

  private Path program(String name) {
    return ControlPlane.find(terminal.variable("PATH").orElse(""), name)
        .orElseThrow(
            () ->
                Failure.usage(
                    name
                        + " is not on PATH; install Kubernetes 1.34, or leave it out with --claims 0"));
  }

  private void measureLedger() throws IOException, InterruptedException {
    try (OwnServer server = new OwnServer(terminal, OwnServer.ONE_GIB)) {
      long start = System.nanoTime();
      Endpoint endpoint = server.start(temp);
      standings.add(Figure.READY, (System.nanoTime() - start) / 1e9);
      LedgerRuns ledger = new LedgerRuns(endpoint, terminal, standings, duration);
      ledger.cold();
      try (OwnCeiling ceiling =
          new OwnCeiling(
              terminal, server.tokens(), requireNonNull(endpoint.token()), OwnServer.ONE_GIB)) {
        ledger.prepare(nodes, warmup, ceiling.endpoint());
        for (int run = 1; run <= runs; run++) {
          terminal.note("ShareLedger, run " + run + " of " + runs + "...");
          ledger.round(server, ceiling.endpoint());
        }
      }
    }
  }

  private interface Trial {
    void on(SchedulerRun scheduler) throws InterruptedException;
  }

  private void measureScheduler(int fleet, Trial trial) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(temp, "shareledger-bench-");
    try (ControlPlane plane = new ControlPlane(folder, this::program);
        SchedulerRun scheduler = new SchedulerRun(plane.start().admin(), Heat.CLIENTS)) {
      scheduler.prepare(fleet);
      trial.on(scheduler);
    } finally {
      OwnServer.remove(folder);
    }
  }
}
