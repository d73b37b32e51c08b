package dev.shareledger.cli.demo;

import dev.shareledger.cli.dev.ConsoleCommand;
import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fills a cluster of the dev server, and keeps it busy. */
@Command(
    name = "demo",
    description = "Fill a dev server with a simulated cluster, starting one if none is running.")
public final class DemoCommand extends Verb {
  private static final Duration PACE = Duration.ofSeconds(1);
  private static final int FIRST_JOBS = 14;

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      description = "The cluster to fill (default: demo).")
  String cluster = "demo";

  @Option(
      names = "--for",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Stop after so much traffic, and not at Ctrl-C.")
  @Nullable Duration length;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The dev server's folder (default: that of the one started last).")
  @Nullable Path data;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "For a dev server that it starts (default: 8080).")
  int port = 8080;

  public DemoCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    // SHARELEDGER_SERVER is not consulted: a real ledger can never be rid of made-up events.
    Path folder = data != null ? data : DevHome.of(terminal.environment()).lastData();
    try (DevChild unused =
        DevHome.server(folder).isPresent() ? null : new DevChild(terminal, folder, port)) {
      URI server = URI.create(DevHome.server(folder).orElseThrow());
      try (Stage stage = new Stage(terminal, server, DevTokens.open(folder), cluster)) {
        setUp(stage);
        Traffic traffic = new Traffic(stage);
        IntStream.range(0, FIRST_JOBS).forEach(job -> traffic.step());
        String admin =
            DevHome.adminToken(folder)
                .orElseThrow(() -> Failure.error(folder + " has no admin token"));
        suggest(
            ConsoleCommand.link(
                new Client(new Endpoint(server, admin), terminal, PACE.multipliedBy(60), PACE),
                cluster));
        for (long start = System.nanoTime();
            length == null || System.nanoTime() - start < length.toNanos(); ) {
          Client.sleep(PACE);
          traffic.step();
        }
      }
    }
    return Exit.OK;
  }

  private void setUp(Stage stage) {
    Client operator = stage.caller(Stage.OPERATOR);
    if (operator.send(Request.get(stage.route())).status() == 404) {
      terminal.note("Setting the scene in cluster " + cluster + ". All of it is simulated.");
      new Scene(stage, terminal).play();
      return;
    }
    List<Json> first =
        operator
            .get(Route.audit(cluster).then("events").with("limit", 1).with("atLeast", 0))
            .get("items")
            .items();
    if (!first.get(0).text("reference").equals(Stage.REFERENCE)) {
      throw Failure.error(
          "cluster " + cluster + " was not made by the demo, and is left as it is",
          "Name a new one with --cluster.");
    }
    terminal.note(
        "Going on with the simulated cluster "
            + cluster
            + ". A new --cluster plays the scene again.");
    Scenery.NODES.stream().filter(node -> !node.equals(Scene.LOST)).forEach(stage::simulate);
  }

  private void suggest(String link) {
    """

    Open the console. This link works once; `shareledger console` prints another.
      %1$s

    Things to try there:
      Fleet        find the lost node and the overcommitted GPU, then go back in time
      Search       segmenter, whisper-xl or sweep, for their stories
      Will it fit  ask for 200Gi
      Operations   approve the resize of chat, fence %3$s, or rebuild the views

    Or in another terminal:
      shareledger holders --cluster %2$s
      shareledger history -w --from now --cluster %2$s
      shareledger verify --cluster %2$s

    Jobs come and go until Ctrl-C."""
        .formatted(link, cluster, Scene.LOST)
        .lines()
        .forEach(terminal::print);
    terminal.out().flush();
  }
}
