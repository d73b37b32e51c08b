package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints one row for each capacity of each device or group. */
@Command(name = "capacity", description = "Show total, allocated and free capacity.")
public final class CapacityCommand extends Verb {
  /** What one row adds up. */
  enum Group {
    DEVICE,
    NODE,
    POOL,
    TENANT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--group-by",
      paramLabel = "GROUP",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Group group = Group.DEVICE;

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node.")
  @Nullable String node;

  @Option(names = "--pool", paramLabel = "NAME", description = "Only this pool.")
  @Nullable String pool;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Only this device, by name or UUID.")
  @Nullable String device;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "As it was at " + Moments.HELP)
  @Nullable Instant at;

  @Option(names = "--at-position", paramLabel = "N", description = "As it was after this event.")
  @Nullable Long atPosition;

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public CapacityCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Client client = server.connect(terminal);
    Route route =
        view.open(terminal, client, server.cluster(terminal))
            .route("capacity")
            .with("groupBy", group == Group.DEVICE ? null : group)
            .with("node", node)
            .with("pool", pool)
            .with("device", device)
            .with("at", at)
            .with("atPosition", atPosition);
    Printer printer = output.printer(terminal, false);
    Table table = new Table();
    client.list(
        route,
        item -> printer.add(item, name(item), () -> addRows(table, item, printer.isEmpty())));
    printer.finish(group == Group.TENANT ? "No tenant holds a share." : "No devices found.");
    table.print(terminal, "");
    return Exit.OK;
  }

  private void addRows(Table table, Json item, boolean first) {
    List<String> amounts =
        group == Group.TENANT ? List.of("allocated") : List.of("total", "allocated", "free");
    if (first && !noHeaders) {
      table.row(
          Stream.of(keys(), List.of("capacity"), amounts)
              .flatMap(List::stream)
              .map(key -> key.toUpperCase(Locale.ROOT))
              .toList());
    }
    Map<String, Json> capacities = item.get("capacity").fields();
    if (capacities.isEmpty()) {
      // A device with no capacities still gets its row.
      capacities.put("", Json.object());
    }
    capacities.forEach(
        (name, capacity) -> {
          List<String> cells = new ArrayList<>();
          keys().forEach(key -> cells.add(item.text(key)));
          cells.add(name);
          amounts.forEach(amount -> cells.add(capacity.text(amount)));
          table.row(cells);
        });
  }

  private List<String> keys() {
    return switch (group) {
      case DEVICE ->
          output.isWide()
              ? List.of("node", "driver", "pool", "device", "shareable", "shares")
              : List.of("node", "device", "shareable", "shares");
      case NODE -> List.of("node", "devices", "shares");
      case POOL -> List.of("driver", "pool", "devices", "shares");
      case TENANT -> List.of("tenant", "shares");
    };
  }

  private String name(Json item) {
    String place = item.text("driver") + "/" + item.text("pool");
    return group
        + "/"
        + switch (group) {
          case DEVICE -> place + "/" + item.text("device");
          case POOL -> place;
          case NODE, TENANT -> item.text(group.toString());
        };
  }
}
