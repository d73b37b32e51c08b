package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times {@code shareledger mirror --snapshot} on a large made-up cluster. */
@Command(
    name = "mirror",
    description = "Measure how long the snapshot of a large cluster takes to load.")
final class MirrorCommand extends Bench {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  @Option(names = "--nodes", paramLabel = "N", description = "Nodes of 8 GPUs (default: 5000).")
  int nodes = 5_000;

  @Option(names = "--pods", paramLabel = "N", description = "Running pods (default: 150000).")
  int pods = 150_000;

  MirrorCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  void checkFlags() {
    requireCount("--nodes", nodes, 1, BenchCommand.MAX_NODES);
    requireCount("--pods", pods, 1, MadeSnapshot.MAX_PODS_PER_NODE * nodes);
  }

  @Override
  int measure(Endpoint endpoint) throws IOException, InterruptedException {
    MadeSnapshot snapshot = new MadeSnapshot(nodes, pods);
    BenchCluster cluster =
        new BenchCluster(
            new Client(endpoint, terminal, PATIENCE, PATIENCE), BenchCluster.newName());
    Path file = Files.createTempFile(tempFolder(), "shareledger-bench-", ".yaml");
    file.toFile().deleteOnExit();
    terminal.note("Writing the snapshot...");
    try (Writer out = Files.newBufferedWriter(file)) {
      snapshot.write(out);
    }
    long start = System.nanoTime();
    load(endpoint, cluster.name(), file);
    Duration loaded = Duration.ofNanos(System.nanoTime() - start);
    cluster.awaitViews();
    Duration shown = Duration.ofNanos(System.nanoTime() - start);
    List<String> faults = verify(cluster, snapshot);
    Json json =
        Json.object(
            "cluster",
            cluster.name(),
            "nodes",
            nodes,
            "pods",
            pods,
            "holders",
            snapshot.holders(),
            "megabytes",
            Files.size(file) / 1_000_000,
            "events",
            cluster.position(),
            "loadSeconds",
            Report.seconds(loaded),
            "viewsSeconds",
            Report.seconds(shown),
            "verified",
            faults.isEmpty(),
            "faults",
            faults);
    Files.delete(file);
    return report(
        json,
        new Table()
            .field(
                "Snapshot",
                "%d nodes and %d pods, %d with a GPU, in %s MB of YAML"
                    .formatted(nodes, pods, snapshot.holders(), json.text("megabytes")))
            .field("Loaded", json.text("events") + " events in " + json.text("loadSeconds") + " s")
            .field("In the views", "after " + json.text("viewsSeconds") + " s")
            .field("Verified", faults.isEmpty() ? "every holder, and no finding" : "no"),
        faults);
  }

  /** As a user would, in a process of its own that draws its own progress bar. */
  private void load(Endpoint endpoint, String cluster, Path file)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
                OwnServer.launcher(terminal),
                "mirror",
                "--snapshot",
                file.toString(),
                "--cluster",
                cluster,
                "--server",
                endpoint.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("SHARELEDGER_TOKEN", String.valueOf(endpoint.token()));
    int exitCode = builder.start().waitFor();
    if (exitCode != Exit.OK) {
      throw Failure.error("the mirror ended with exit code " + exitCode);
    }
  }

  private static List<String> verify(BenchCluster cluster, MadeSnapshot snapshot) {
    long position = cluster.position();
    Set<String> expected =
        IntStream.range(0, snapshot.holders())
            .mapToObj(pod -> "app-" + pod + " node-" + pod % snapshot.nodes())
            .collect(Collectors.toSet());
    List<String> held = new ArrayList<>();
    cluster.read(
        "holders",
        position,
        holder -> held.add(Cells.join(holder.get("pods"), Json::text) + " " + holder.text("node")));
    List<String> faults = new ArrayList<>();
    if (held.size() != expected.size() || !expected.equals(new HashSet<>(held))) {
      faults.add(
          "the "
              + held.size()
              + " holders in the views are not the "
              + expected.size()
              + " of the snapshot");
    }
    cluster.read(
        "findings", position, finding -> faults.add("a false finding: " + finding.text("detail")));
    return faults.stream().limit(10).toList();
  }
}
