package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints events, oldest first. */
@Command(name = "history", description = "Show what happened, oldest first.")
public final class HistoryCommand extends Verb {
  @Mixin HistoryFilters filters = new HistoryFilters();

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only this type, such as share.allocated.")
  @Nullable String type;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "Since " + Moments.HELP)
  @Nullable Instant from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "Until " + Moments.HELP)
  @Nullable Instant to;

  @Option(names = "--after", paramLabel = "POS", description = "Only events after this position.")
  @Nullable Long after;

  @Option(
      names = {"-w", "--watch"},
      description = "Go on to show new events as they happen.")
  boolean watch;

  @Option(names = "--limit", paramLabel = "N", description = "Stop after the first N events.")
  long limit = Long.MAX_VALUE;

  @Option(names = "--no-headers", description = "Leave out the first line.")
  boolean noHeaders;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public HistoryCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (limit < 1) {
      throw Failure.usage("--limit must be at least 1, not " + limit);
    }
    UnaryOperator<Route> narrowing = filters.narrowing();
    Client client = server.connect(terminal);
    Route events = view.open(terminal, client, server.cluster(terminal)).route("events");
    Route route =
        narrowing
            .apply(watch ? events.then("stream") : events)
            .with("type", type)
            .with("from", from)
            .with("to", to)
            .with("after", after);
    if (watch) {
      watch(client, route);
      return Exit.OK;
    }
    Printer printer = output.printer(terminal, false);
    boolean whole = client.list(route, limit, event -> print(event, printer));
    printer.finish("No events found.");
    if (!whole && !terminal.out().checkError()) {
      terminal.note("Stopped at --limit " + limit + "; there may be later events.");
    }
    return Exit.OK;
  }

  /** A list that never ends cannot be wrapped, so each event is a document of its own. */
  private void watch(Client client, Route route) {
    Printer printer = output.printer(terminal, true);
    new HistoryWatch(
            terminal,
            client,
            route,
            event -> {
              if (output.format() == Format.YAML) {
                terminal.print("---");
              }
              print(event, printer);
              return --limit > 0;
            })
        .run();
    printer.finish("No events found.");
  }

  private void print(Json event, Printer printer) {
    printer.add(event, "event/" + EventLine.position(event), () -> show(event, printer));
  }

  private void show(Json event, Printer printer) {
    if (printer.isEmpty() && !noHeaders) {
      terminal.print(EventLine.heading(output.isWide()));
    }
    terminal.print(EventLine.of(event, output.isWide()));
  }
}
