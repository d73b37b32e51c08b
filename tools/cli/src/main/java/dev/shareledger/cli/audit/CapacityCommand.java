package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.reports.GoodsOption;
import dev.shareledger.cli.reports.MomentOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints one row for each capacity of each device or group. */
@Command(
    name = "capacity",
    description = "Show what is allocated, what is free and what still fits.")
public final class CapacityCommand extends Verb {
  /** What one row adds up. */
  enum Group {
    DEVICE,
    NODE,
    POOL,
    CLASS,
    CLUSTER,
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
  @Nullable Group groupBy;

  @Option(names = "--class", paramLabel = "NAME", description = "Only devices of this class.")
  @Nullable String deviceClass;

  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only this tenant, with --group-by tenant.")
  @Nullable String tenant;

  @Option(
      names = "--target",
      paramLabel = "PERCENT",
      description = "Also show the headroom up to this load, such as 70%%.")
  @Nullable String target;

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin GoodsOption goods = new GoodsOption();
  @Mixin MomentOptions moment = new MomentOptions();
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
        moment
            .narrow(
                goods.narrow(
                    view.open(terminal, client, server.cluster(terminal)).route("capacity")))
            .with("groupBy", groupBy)
            .with("class", deviceClass)
            .with("tenant", tenant)
            .with("target", target);
    Printer printer = output.printer(terminal, false);
    List<Json> items = new ArrayList<>();
    try (Progress progress = new Progress(terminal, "Rows")) {
      AtomicLong rows = new AtomicLong();
      client.list(
          route,
          item -> {
            printer.add(item, name(item), () -> items.add(item));
            // Other formats are printed as they come, and would run into the bar.
            if (output.isTable()) {
              progress.update(rows.incrementAndGet(), 0);
            }
          });
    }
    if (goods.isNodes()) {
      printer.finish(
          group() == Group.TENANT ? "No tenant has a pod on a node." : "No nodes found.");
    } else {
      printer.finish(group() == Group.TENANT ? "No tenant holds a share." : "No devices found.");
    }
    print(items);
    return Exit.OK;
  }

  private Group group() {
    return groupBy != null ? groupBy : goods.isNodes() ? Group.NODE : Group.DEVICE;
  }

  /** Reserves, overlaps and taints get a column only where there are some. */
  private void print(List<Json> items) {
    List<String> keys = new ArrayList<>(keys());
    if (items.stream().anyMatch(item -> item.get("taints").isPresent())) {
      keys.add("taints");
    } else if (items.stream().anyMatch(item -> item.get("tainted").number() > 0)) {
      keys.add("tainted");
    }
    List<String> amounts = new ArrayList<>(amounts());
    amounts.removeIf(
        name -> (name.equals("overlap") || name.equals("reserved")) && !anyHas(items, name));
    Table table = new Table();
    if (!items.isEmpty() && !noHeaders) {
      table.row(
          Stream.of(keys, List.of("capacity"), amounts)
              .flatMap(List::stream)
              .map(key -> key.toUpperCase(Locale.ROOT))
              .toList());
    }
    items.forEach(item -> addRows(table, item, keys, amounts));
    table.print(terminal, "");
  }

  private static boolean anyHas(List<Json> items, String figure) {
    return items.stream()
        .flatMap(item -> item.get("capacity").fields().values().stream())
        .anyMatch(capacity -> !capacity.text(figure).matches("0?"));
  }

  private static String cell(Json item, String key) {
    return switch (key) {
      case "node" -> Cells.reach(item);
      case "taints" -> Taints.labels(item.get(key));
      default -> item.text(key);
    };
  }

  private void addRows(Table table, Json item, List<String> keys, List<String> amounts) {
    if (item.get("error").isPresent()) {
      terminal.note("warning: " + item.text("error"));
    } else if (item.get("selectorErrors").number() > 0) {
      terminal.note(
          "warning: a selector of class "
              + item.text("class")
              + " fails on "
              + item.text("selectorErrors")
              + " of the devices, which are left out");
    }
    Map<String, Json> capacities = item.get("capacity").fields();
    if (capacities.isEmpty()) {
      // A device with no capacities still gets its row.
      capacities.put("", Json.object());
    }
    capacities.forEach(
        (name, capacity) -> {
          List<String> cells = new ArrayList<>();
          keys.forEach(key -> cells.add(cell(item, key)));
          cells.add(name);
          amounts.forEach(
              amount -> cells.add(Cells.amount(capacity.text(amount), capacity.text("total"))));
          table.row(cells);
        });
  }

  private List<String> amounts() {
    if (group() == Group.TENANT) {
      return goods.isNodes() ? List.of("allocated", "awaited") : List.of("allocated");
    }
    List<String> amounts =
        new ArrayList<>(
            goods.isNodes()
                ? List.of("total", "allocated", "awaited", "free")
                : List.of(
                    "total", "overlap", "reserved", "allocated", "free", "largest", "stranded"));
    if (output.isWide()) {
      amounts.add("unschedulable");
    }
    if (target != null) {
      amounts.addAll(List.of("target", "headroom"));
    }
    return amounts;
  }

  private List<String> keys() {
    Group group = group();
    if (goods.isNodes()) {
      return List.of(group == Group.CLUSTER ? "nodes" : group.toString(), "pods");
    }
    List<String> counts =
        output.isWide() ? List.of("devices", "available", "shares") : List.of("devices", "shares");
    return switch (group) {
      case DEVICE ->
          output.isWide()
              ? List.of("node", "driver", "pool", "device", "shareable", "obstacle", "shares")
              : List.of("node", "device", "shareable", "shares");
      case NODE, CLASS -> Stream.concat(Stream.of(group.toString()), counts.stream()).toList();
      case POOL -> Stream.concat(Stream.of("driver", "pool"), counts.stream()).toList();
      case CLUSTER -> counts;
      case TENANT -> List.of("tenant", "shares");
    };
  }

  private String name(Json item) {
    Group group = group();
    String place = item.text("driver") + "/" + item.text("pool");
    return group
        + "/"
        + switch (group) {
          case DEVICE -> place + "/" + item.text("device");
          case POOL -> place;
          case CLUSTER -> server.cluster(terminal);
          case NODE -> item.get("node").isPresent() ? item.text("node") : "-";
          case CLASS, TENANT -> item.text(group.toString());
        };
  }
}
