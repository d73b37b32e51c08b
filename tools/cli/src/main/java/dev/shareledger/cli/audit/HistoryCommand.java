package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints events, oldest first. */
@Command(name = "history", description = "Show what happened, oldest first.")
public final class HistoryCommand extends Verb {
  @Option(names = "--share", paramLabel = "ID", description = "Only events of this share.")
  @Nullable String share;

  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only events of this tenant.")
  @Nullable String tenant;

  @Option(names = "--claim", paramLabel = "[NS/]NAME", description = "Only events of this claim.")
  @Nullable String claim;

  @Option(names = "--node", paramLabel = "NAME", description = "Only events on this node.")
  @Nullable String node;

  @Option(names = "--pool", paramLabel = "NAME", description = "Only events in this pool.")
  @Nullable String pool;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Only events of this device, by name or UUID.")
  @Nullable String device;

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "Only this type, such as share.allocated.")
  @Nullable String type;

  @Option(names = "--actor", paramLabel = "WHO", description = "Only what this caller did.")
  @Nullable String actor;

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
    ClaimFilter holder = ClaimFilter.of(tenant, claim);
    Client client = server.connect(terminal);
    Route route =
        view.open(terminal, client, server.cluster(terminal))
            .route("events")
            .with("shareId", share == null ? null : share.replaceFirst("^share/", ""))
            .with("tenant", holder.tenant())
            .with("claim", holder.claim())
            .with("node", node)
            .with("pool", pool)
            .with("device", device)
            .with("type", type)
            .with("actor", actor)
            .with("from", from)
            .with("to", to);
    Printer printer = output.printer(terminal, false);
    boolean whole =
        client.list(
            route,
            limit,
            event ->
                printer.add(
                    event, "event/" + EventLine.position(event), () -> show(event, printer)));
    printer.finish("No events found.");
    if (!whole && !terminal.out().checkError()) {
      terminal.note("Stopped at --limit " + limit + "; there may be later events.");
    }
    return Exit.OK;
  }

  private void show(Json event, Printer printer) {
    if (printer.isEmpty() && !noHeaders) {
      terminal.print(EventLine.heading(output.isWide()));
    }
    terminal.print(EventLine.of(event, output.isWide()));
  }
}
