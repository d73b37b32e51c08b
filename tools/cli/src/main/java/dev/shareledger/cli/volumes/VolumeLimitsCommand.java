package dev.shareledger.cli.volumes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Shows, reports or steers the nodes' volume limits. */
@Command(
    name = "volume-limits",
    description = "Show how many volumes each node can take, report that, or pause and restore it.",
    footer = {
      "",
      "Examples:",
      "  shareledger volume-limits --at '1h ago'",
      "  shareledger volume-limits report --node node-d --driver disk.example.com --count 24",
      "  shareledger volume-limits restore --driver disk.example.com -l pool=canary"
    })
public final class VolumeLimitsCommand extends Verb {
  /** What can be done to them. */
  enum Action {
    REPORT,
    PAUSE,
    RESUME,
    RESTORE,
    ACCEPT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "ACTION",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  @Nullable Action action;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      order = 10,
      description = "Only this node. An action may have several.")
  List<String> nodes = new ArrayList<>();

  @Option(names = "--driver", paramLabel = "NAME", order = 11, description = "Only this driver.")
  @Nullable String driver;

  @Option(
      names = {"-l", "--node-selector"},
      paramLabel = "KEY=VALUE",
      split = ",",
      order = 12,
      description = "An action is only for nodes with these labels.")
  Map<String, String> labels = new LinkedHashMap<>();

  @Option(names = "--count", paramLabel = "N", order = 13, description = "The limit to report.")
  @Nullable Long count;

  @Option(
      names = "--sequence",
      paramLabel = "N",
      order = 14,
      description = "Orders reports (default: the time in milliseconds).")
  @Nullable Long sequence;

  @Option(
      names = "--driver-version",
      paramLabel = "VERSION",
      order = 15,
      description = "That of the driver which reports.")
  @Nullable String version;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      order = 16,
      converter = Moments.class,
      description = "As they stood then: " + Moments.HELP)
  @Nullable Instant at;

  @Option(
      names = "--at-position",
      paramLabel = "N",
      order = 17,
      description = "As they stood just after this event.")
  @Nullable Long atPosition;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public VolumeLimitsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    check();
    Route cluster = Route.commands(server.cluster(terminal));
    Client client = server.connect(terminal);
    if (action == null) {
      show(client, cluster);
      return Exit.OK;
    }
    Response response =
        client.send(
            command.prepare(
                action == Action.REPORT
                    ? Request.put(
                        cluster.then(
                            "nodes", nodes.get(0), "volume-limits", requireNonNull(driver)),
                        Json.object(
                            "count",
                            count,
                            "sequence",
                            requireNonNullElse(sequence, System.currentTimeMillis()),
                            "driverVersion",
                            version))
                    : Request.post(
                        cluster.then("volume-limits", action.toString()),
                        Json.object(
                            "nodes",
                            nodes.isEmpty() ? null : nodes,
                            "driver",
                            driver,
                            "nodeSelector",
                            labels))));
    Json answer = response.body();
    String result =
        action == Action.REPORT
            ? driver
                + " on "
                + nodes.get(0)
                + ": "
                + VolumeWords.slots(answer)
                + (answer.get("withheld").isPresent()
                    ? "; " + answer.text("withheld") + " waits for an operator"
                    : "")
            : action
                + " changed "
                + answer.text("changed")
                + " of "
                + Cells.count(answer.get("matched").number(), "limit");
    output
        .printer(terminal, true)
        .add(
            answer,
            "cluster/" + server.cluster(terminal),
            () -> terminal.print(result + command.remark(response)));
    return Exit.OK;
  }

  private boolean isPast() {
    return at != null || atPosition != null;
  }

  private void check() {
    if (action == Action.REPORT
        ? nodes.size() != 1 || driver == null || count == null || !labels.isEmpty()
        : count != null || sequence != null || version != null) {
      throw Failure.usage(
          action == Action.REPORT
              ? "report needs one --node, --driver and --count, and takes no labels"
              : "--count, --sequence and --driver-version go with report");
    } else if (action == null ? nodes.size() > 1 || !labels.isEmpty() : isPast()) {
      throw Failure.usage(
          action == null ? "a list is of all nodes or one --node" : action + " takes no moment");
    } else if (action != null && nodes.isEmpty() && driver == null && labels.isEmpty()) {
      throw Failure.usage(action + " needs --node, --driver or --node-selector");
    }
  }

  private void show(Client client, Route cluster) {
    String node = nodes.isEmpty() ? null : nodes.get(0);
    Route route =
        isPast()
            ? view.open(terminal, client, server.cluster(terminal))
                .route("capacity")
                .with("at", at)
                .with("atPosition", atPosition)
                .with("of", "volumes")
                .with("node", node)
            : (node == null ? cluster : cluster.then("nodes", node)).then("volume-limits");
    Printer printer = output.printer(terminal, false);
    Table table =
        new Table()
            .row(
                "NODE",
                "DRIVER",
                "STATE",
                "LIMIT",
                "COUNT",
                "ATTACHED",
                "USED",
                "OVER",
                "VERSION",
                "REPORTED");
    client.list(
        route,
        limit -> {
          if (driver == null || driver.equals(limit.text("driver"))) {
            printer.add(
                limit,
                limit.text("node") + "/" + limit.text("driver"),
                () ->
                    table.row(
                        limit.text("node"),
                        limit.text("driver"),
                        VolumeWords.stateOf(limit),
                        limit.text("limit"),
                        limit.text("count"),
                        limit.text("attached"),
                        limit.text("used"),
                        limit.text("over"),
                        limit.text("driverVersion"),
                        Cells.time(limit.get("reportedAt"))));
          }
        });
    printer.finish("No volume limits found.");
    if (!printer.isEmpty() && output.isTable()) {
      table.print(terminal, "");
    }
  }
}
