package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints one row for each thing that differs between two moments. */
@Command(name = "diff", description = "Show what changed between two moments.")
public final class DiffCommand extends Verb {
  private static final List<String> KINDS =
      List.of(
          "Device",
          "CounterSet",
          "DeviceTaintRule",
          "ResourceClaimTemplate",
          "ResourceQuota",
          "Share",
          "Plugin");

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "The earlier moment: " + Moments.HELP)
  @Nullable Instant from;

  @Option(
      names = "--from-position",
      paramLabel = "N",
      description = "Or the moment after this event.")
  @Nullable Long fromPosition;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "The later moment (default: now).")
  @Nullable Instant to;

  @Option(
      names = "--to-position",
      paramLabel = "N",
      description = "Or the moment after this event.")
  @Nullable Long toPosition;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description =
          "Only one of device, counterset, devicetaintrule, resourceclaimtemplate, resourcequota, share and plugin.")
  @Nullable String kind;

  @Mixin HistoryFilters filters = new HistoryFilters();

  @Option(names = "--no-headers", description = "Leave out the table's first line.")
  boolean noHeaders;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private long count;

  public DiffCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if ((from == null) == (fromPosition == null)) {
      throw Failure.usage("give the earlier moment with either --from or --from-position");
    }
    String only = kind == null ? null : kindNamed(kind);
    UnaryOperator<Route> narrowing = filters.narrowing();
    Client client = server.connect(terminal);
    Route route =
        narrowing
            .apply(view.open(terminal, client, server.cluster(terminal)).route("diff"))
            .with("kind", only)
            .with("from", from)
            .with("fromPosition", fromPosition)
            .with("to", to)
            .with("toPosition", toPosition);
    Printer printer = output.printer(terminal, false);
    Table table = new Table();
    try (Progress progress = new Progress(terminal, "Comparing")) {
      client.list(
          route,
          item ->
              printer.add(
                  item,
                  name(item),
                  () -> {
                    if (count == 0 && !noHeaders) {
                      table.row("CHANGE", "NODE", "DEVICE", "CLAIM", "DETAIL");
                    }
                    addRow(table, item);
                    // Only a table shows nothing until its last row.
                    progress.update(++count, 0);
                  }));
    }
    printer.finish("Nothing differs.");
    table.print(terminal, "");
    return Exit.OK;
  }

  private static String kindNamed(String given) {
    return KINDS.stream()
        .filter(each -> given.matches("(?i)" + each + "s?"))
        .findAny()
        .orElseThrow(
            () ->
                Failure.usage(
                    "--kind must be one of "
                        + String.join(", ", KINDS).toLowerCase(Locale.ROOT)
                        + ", not "
                        + given));
  }

  private static String name(Json item) {
    return item.get("share").isPresent()
        ? "share/" + item.text("share", "id")
        : Stream.of("driver", "pool", "device", "tenant", "name")
            .map(item::text)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("/", item.text("kind").toLowerCase(Locale.ROOT) + "/", ""));
  }

  private void addRow(Table table, Json item) {
    Json share = item.get("share");
    if (share.isPresent()) {
      Json earlier = item.get("previouslyGranted");
      String by =
          output.isWide()
              ? " by " + share.text("actor") + " at " + Cells.time(share.get("from"))
              : "";
      table.row(
          item.text("change"),
          share.text("node"),
          share.text("device"),
          share.text("tenant") + "/" + share.text("claim"),
          (earlier.isPresent() ? Cells.pairs(earlier) + " -> " : "")
              + Cells.granted(share)
              + " share "
              + share.text("id")
              + by);
      return;
    }
    if (item.get("resource").isPresent()) {
      table.row(
          item.text("change"),
          item.text("node"),
          item.text("resource"),
          "",
          item.text("count") + " for pod " + item.text("tenant") + "/" + item.text("name"));
      return;
    }
    Json before = item.get("before");
    Json after = item.get("after");
    Json side = after.isPresent() ? after : before;
    boolean changed = before.isPresent() && after.isPresent();
    String detail =
        switch (item.text("kind")) {
          case "Device" ->
              changed
                  ? differences(before, after)
                  : Stream.of(
                          Cells.pairs(side.get("capacity")),
                          side.text("deviceUuid"),
                          Taints.labels(side.get("taints")))
                      .filter(part -> !part.isEmpty())
                      .collect(Collectors.joining(" "));
          case "CounterSet" ->
              name(item) + " " + fromTo(before, after, set -> Cells.pairs(set.get("counters")));
          case "DeviceTaintRule" -> name(item) + " " + fromTo(before, after, Taints::rule);
          case "ResourceQuota" ->
              name(item) + " " + fromTo(before, after, quota -> Cells.pairs(quota.get("hard")));
          default -> name(item);
        };
    table.row(item.text("change"), Cells.reach(side), item.text("device"), "", detail);
  }

  private static String fromTo(Json before, Json after, Function<Json, String> text) {
    return Stream.of(before, after)
        .filter(Json::isPresent)
        .map(text)
        .distinct()
        .collect(Collectors.joining(" -> "));
  }

  private static String differences(Json before, Json after) {
    StringJoiner detail = new StringJoiner(", ");
    addDifference(detail, "node", Cells.reach(before), Cells.reach(after));
    if (before.get("nodeSelector").isPresent() && after.get("nodeSelector").isPresent()) {
      addDifference(
          detail, "nodeSelector", before.text("nodeSelector"), after.text("nodeSelector"));
    }
    for (String field : List.of("deviceUuid", "shareable")) {
      addDifference(detail, field, before.text(field), after.text(field));
    }
    addDifference(
        detail, "taints", Taints.labels(before.get("taints")), Taints.labels(after.get("taints")));
    addDifference(
        detail,
        "counters",
        Cells.pairs(before.get("counters")),
        Cells.pairs(after.get("counters")));
    Set<String> capacities = new TreeSet<>(before.get("capacity").fields().keySet());
    capacities.addAll(after.get("capacity").fields().keySet());
    for (String name : capacities) {
      addDifference(detail, name, before.text("capacity", name), after.text("capacity", name));
      if (!before.text("policies", name).equals(after.text("policies", name))) {
        detail.add("the request policy of " + name);
      }
    }
    return detail.toString();
  }

  private static void addDifference(StringJoiner detail, String name, String before, String after) {
    if (!before.equals(after)) {
      detail.add(
          name
              + " "
              + (before.isEmpty() ? "none" : before)
              + " -> "
              + (after.isEmpty() ? "none" : after));
    }
  }
}
