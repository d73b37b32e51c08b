package dev.shareledger.cli.reports;

import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints a mirror's gaps, newest first. */
@Command(name = "gaps", description = "Show when a mirror may have missed something.")
public final class GapsCommand extends Verb {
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
      description = "Until then, or else now.")
  @Nullable Instant to;

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public GapsCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Client client = server.connect(terminal);
    Route route =
        view.open(terminal, client, server.cluster(terminal))
            .route("gaps")
            .with("from", from)
            .with("to", to);
    new Rows(gap -> gap.text("from"), GapsCommand::cells, !noHeaders, "No gaps.")
        .print(terminal, output, client, route);
    return Exit.OK;
  }

  private static Map<String, String> cells(Json gap) {
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("FROM", Cells.time(gap.get("from")));
    cells.put("TO", gap.get("to").isPresent() ? Cells.time(gap.get("to")) : "open");
    cells.put("CAUSE", gap.text("cause"));
    cells.put("DETAIL", gap.text("detail"));
    return cells;
  }
}
