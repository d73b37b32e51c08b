package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sets the fleet up, runs the load, verifies the outcome and prints the report. */
@Command(
    name = "shareledger bench",
    description = "Measure durable allocations a second and their latency over HTTP.")
final class BenchCommand extends Verb {
  private static final int MAX_NODES = 10_000;
  private static final int MAX_CLIENTS = 1_000;
  private static final Duration MAX_PHASE = Duration.ofHours(1);

  /** The values of {@code -o}. */
  enum Output {
    TEXT,
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(names = "--nodes", paramLabel = "N", description = "Nodes of 8 GPUs (default: 100).")
  int nodes = 100;

  @Option(names = "--clients", paramLabel = "N", description = "Callers at once (default: 64).")
  int clients = 64;

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Load before measuring (default: 3m).")
  Duration warmup = Duration.ofMinutes(3);

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How long to measure (default: 30s).")
  Duration duration = Duration.ofSeconds(30);

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Output output = Output.TEXT;

  @Option(
      names = "--temp",
      paramLabel = "DIR",
      description = "Where to make the temporary folder of its own server.")
  @Nullable Path temp;

  @Option(
      names = {"-s", "--server"},
      paramLabel = "URL",
      description = "Load this server instead. The cluster that it makes there stays for good.")
  @Nullable String server;

  @Option(
      names = "--token",
      paramLabel = "JWT",
      description = "An admin's token for --server (default: SHARELEDGER_TOKEN).")
  @Nullable String token;

  BenchCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Workload workload = workload();
    // SHARELEDGER_SERVER is not consulted: nobody should load their real ledger by accident.
    if (server != null) {
      if (temp != null) {
        throw Failure.usage("--temp is for the benchmark's own server, and --server names another");
      }
      Endpoint endpoint = Endpoint.find(terminal, server, token, null);
      if (!endpoint.server().getScheme().equals("http")) {
        throw Failure.usage("the load is sent without TLS, so --server must start with http://");
      }
      return measure(endpoint, workload);
    }
    if (token != null) {
      throw Failure.usage("--token needs --server");
    }
    try (OwnServer own = new OwnServer(terminal)) {
      Path parent = temp != null ? temp : Path.of(System.getProperty("java.io.tmpdir"));
      return measure(own.start(parent), workload);
    }
  }

  private Workload workload() {
    requireCount("--nodes", nodes, MAX_NODES);
    requireCount("--clients", clients, MAX_CLIENTS);
    if (warmup.compareTo(MAX_PHASE) > 0) {
      throw Failure.usage("--warmup must be at most 1h, not " + warmup.toSeconds() + "s");
    }
    if (duration.isZero() || duration.compareTo(MAX_PHASE) > 0) {
      throw Failure.usage(
          "--duration must be over 0 and at most 1h, not " + duration.toSeconds() + "s");
    }
    return new Workload(nodes, clients, warmup, duration);
  }

  private static void requireCount(String flag, int value, int max) {
    if (value < 1 || value > max) {
      throw Failure.usage(flag + " must be from 1 to " + max + ", not " + value);
    }
  }

  private int measure(Endpoint endpoint, Workload workload)
      throws IOException, InterruptedException {
    BenchCluster cluster = BenchCluster.create(endpoint, terminal);
    terminal.note("Applying " + nodes + " nodes to the cluster " + cluster.name() + " ...");
    long start = cluster.apply(workload.fleet());
    Results results = new Load(endpoint, cluster.name(), workload, terminal).run();
    BenchCluster.CatchUp catchUp = cluster.awaitViews();
    terminal.note("Verifying the log and the views ...");
    List<String> faults = new Verifier(cluster, results.acknowledged()).verify(start, workload);
    Report report = new Report(workload, results, catchUp, cluster.status(), faults);
    if (output == Output.JSON) {
      Format.JSON.print(terminal, report.json());
    } else {
      report.table().print(terminal, "");
    }
    faults.forEach(fault -> terminal.note("error: " + fault));
    return faults.isEmpty() ? Exit.OK : Exit.ERROR;
  }
}
