package dev.shareledger.cli.reports;

import dev.shareledger.cli.audit.ClaimFilter;
import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Download;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints what was held over a window, and beneath it what stood idle. */
@Command(name = "usage", description = "Show capacity-hours and device-hours over a window.")
public final class UsageCommand extends Verb {
  private static final int PAGE_SIZE = 1_000;

  /** The forms of a report. */
  enum Output {
    TABLE,
    CSV,
    JSON,
    YAML;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--group-by",
      paramLabel = "GROUP",
      split = ",",
      description =
          "Any of tenant (the default), class, claim, label:KEY and tenantLabel:KEY. Of nodes, node and pod replace class and claim.")
  List<String> groupBy = new ArrayList<>();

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

  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only this tenant.")
  @Nullable String tenant;

  @Option(names = "--claim", paramLabel = "[NS/]NAME", description = "Only this claim.")
  @Nullable String claim;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "Only shares that asked for this class.")
  @Nullable String deviceClass;

  @Option(names = "--driver", paramLabel = "NAME", description = "Only this driver's devices.")
  @Nullable String driver;

  @Option(names = "--pool", paramLabel = "NAME", description = "Only this pool's devices.")
  @Nullable String pool;

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node, with --of nodes.")
  @Nullable String node;

  @Option(
      names = "--pod",
      paramLabel = "[NS/]NAME",
      description = "Only this pod, with --of nodes.")
  @Nullable String pod;

  @Option(names = "--no-headers", description = "Show the table's rows alone, without totals.")
  boolean noHeaders;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      order = 40,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Output output = Output.TABLE;

  @Mixin GoodsOption goods = new GoodsOption();
  @Mixin ViewOptions view = new ViewOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public UsageCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (noHeaders && output != Output.TABLE) {
      throw Failure.usage("--no-headers is for tables, not for -o " + output);
    }
    ClaimFilter holder = ClaimFilter.of(tenant, claim).withPod(pod);
    Client client = server.connect(terminal);
    Route usage = view.open(terminal, client, server.cluster(terminal)).route("usage");
    Route route =
        holder
            .narrow(goods.narrow(usage))
            .with("groupBy", groupBy.isEmpty() ? null : String.join(",", groupBy))
            .with("from", from)
            .with("to", to)
            .with("class", deviceClass)
            .with("driver", driver)
            .with("pool", pool)
            .with("node", node);
    switch (output) {
      case CSV -> printCsv(client, route);
      case TABLE -> printTable(read(client, route));
      case JSON -> Format.JSON.print(terminal, read(client, route));
      case YAML -> Format.YAML.print(terminal, read(client, route));
    }
    return Exit.OK;
  }

  private void printCsv(Client client, Route route) {
    // Whole or not at all: a report that was cut short would pass for a smaller bill.
    try (Download download = client.download(Request.get(route.with("format", "csv")))) {
      terminal.out().append(download.text());
    } catch (IOException e) {
      throw Failure.unavailable("the report was cut short: " + e.getMessage());
    }
  }

  /** All pages, as one report. */
  private Json read(Client client, Route route) {
    List<Json> items = new ArrayList<>();
    try (Progress progress = new Progress(terminal, "Rows")) {
      for (String cursor = null; ; ) {
        Json page = client.get(route.with("limit", PAGE_SIZE).with("cursor", cursor));
        items.addAll(page.get("items").items());
        progress.update(items.size(), page.get("rows").number());
        cursor = page.text("next");
        if (cursor.isEmpty()) {
          return Json.object(
              "from",
              page.get("from"),
              "to",
              page.get("to"),
              "groupBy",
              page.get("groupBy"),
              "items",
              items,
              "totals",
              page.get("totals").isPresent() ? page.get("totals") : null,
              "gaps",
              page.get("gaps").isPresent() ? page.get("gaps") : null);
        }
      }
    }
  }

  private void printTable(Json report) {
    List<String> groups = report.get("groupBy").items().stream().map(Json::text).toList();
    List<Json> items = report.get("items").items();
    Map<String, Json> totals = noHeaders ? Map.of() : report.get("totals").fields();
    SortedSet<String> capacities = new TreeSet<>();
    Stream.concat(items.stream(), totals.values().stream())
        .forEach(line -> capacities.addAll(line.get("capacityHours").fields().keySet()));
    terminal.note(
        (items.isEmpty() ? "Nothing was held from " : "From ")
            + Cells.time(report.get("from"))
            + " to "
            + Cells.time(report.get("to"))
            + ".");
    if (items.isEmpty() && !goods.isNodes() && !noHeaders) {
      terminal.note("CPU, memory and the devices of device plugins are under --of nodes.");
    }
    Table table = new Table();
    if (!noHeaders && !(items.isEmpty() && totals.isEmpty())) {
      table.row(
          Stream.concat(
                  groups.stream(),
                  Stream.concat(ofDevices("device"), capacities.stream())
                      .map(name -> name + "-hours"))
              .map(heading -> heading.toUpperCase(Locale.ROOT))
              .toList());
    }
    items.forEach(item -> table.row(cells(groups.stream().map(item::text), item, capacities)));
    totals.forEach(
        (name, line) ->
            table.row(
                cells(
                    Stream.concat(
                        Stream.of("(" + name + ")"),
                        Collections.nCopies(groups.size() - 1, "").stream()),
                    line,
                    capacities)));
    table.print(terminal, "");
  }

  /** Only a report of devices has a column for their hours. */
  private Stream<String> ofDevices(String cell) {
    return goods.isNodes() ? Stream.empty() : Stream.of(cell);
  }

  private List<String> cells(Stream<String> names, Json line, Set<String> capacities) {
    return Stream.of(
            names,
            ofDevices(line.text("deviceHours")),
            capacities.stream().map(name -> line.text("capacityHours", name)))
        .flatMap(part -> part)
        .toList();
  }
}
