package dev.shareledger.cli.verify;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.claim.Ticket;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.freeze.Freezes;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.verify.Holding;
import dev.shareledger.ledger.verify.Replay;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints a replay. Its shares and devices have the fields of the audit API's, in the same order of
 * rows.
 */
final class ReplayView {
  private final Replay.Result result;
  private final Replay.@Nullable State state;
  private final List<Json> shares;
  private final List<Json> devices;

  /** Without a state it shows only the shares. */
  ReplayView(Replay.Result result, Replay.@Nullable State state, List<Replay.DeviceState> devices) {
    this.result = result;
    this.state = state;
    this.shares = result.holdings().stream().map(ReplayView::toJson).toList();
    this.devices =
        devices.stream()
            .map(ReplayView::toJson)
            .sorted(
                Comparator.<Json, String>comparing(
                        row -> row.get("node").isPresent() ? row.text("node") : "~")
                    .thenComparing(row -> row.text("driver"))
                    .thenComparing(row -> row.text("pool"))
                    .thenComparing(row -> row.text("device")))
            .toList();
  }

  void print(Terminal terminal, OutputOptions output) {
    if (output.format() == Format.NAME) {
      shares.forEach(share -> terminal.print("share/" + share.text("id")));
    } else if (state == null) {
      printShares(terminal, output.isWide());
    } else {
      Envelope last = state.last();
      terminal.print(
          last == null
              ? "The log had not begun."
              : "Cluster "
                  + last.cluster()
                  + " after position "
                  + last.stamp().position()
                  + ", "
                  + last.stamp().time());
      for (Freeze freeze : state.freezes()) {
        terminal.print(
            Freezes.title(freeze.namespace())
                + " is frozen since "
                + freeze.since()
                + ", position "
                + freeze.version());
      }
      terminal.print("");
      printDevices(terminal);
      terminal.print("");
      printShares(terminal, output.isWide());
      printPending(terminal, state.pending());
    }
  }

  private static void printPending(Terminal terminal, List<PendingClaim> claims) {
    if (claims.isEmpty()) {
      return;
    }
    Table table =
        new Table().row("TENANT", "CLAIM", "STATE", "SINCE", "PRIORITY", "EXPIRES", "EARMARK");
    for (Json claim : claims.stream().map(ReplayView::toJson).toList()) {
      table.row(
          claim.text("tenant"),
          claim.text("claim"),
          claim.text("state"),
          Cells.time(claim.get("since")),
          claim.text("priority"),
          Cells.time(claim.get("expiresAt")),
          claim.text("earmarkNode"));
    }
    terminal.print("");
    table.print(terminal, "");
  }

  private static Json toJson(PendingClaim pending) {
    Ticket ticket = pending.ticket();
    Earmark earmark = ticket == null ? null : ticket.earmark();
    return Json.object(
        "tenant",
        pending.claim().namespace(),
        "claim",
        pending.claim().name(),
        "claimUid",
        pending.uid(),
        "state",
        ticket == null ? "Pending" : "Waiting",
        "since",
        (ticket == null ? pending.createdAt() : ticket.since()).toString(),
        "priority",
        ticket == null ? null : ticket.priority(),
        "expiresAt",
        ticket == null ? null : Objects.toString(ticket.expiresAt(), null),
        "earmarkNode",
        earmark == null ? null : earmark.node());
  }

  private void printDevices(Terminal terminal) {
    Table table =
        new Table()
            .row(
                "NODE",
                "POOL",
                "DEVICE",
                "UUID",
                "SHARES",
                "CAPACITY",
                "TOTAL",
                "ALLOCATED",
                "FREE");
    for (Json device : devices) {
      Map<String, Json> capacities = device.get("capacity").fields();
      (capacities.isEmpty() ? Map.of("", Json.object()) : capacities)
          .forEach(
              (name, amounts) ->
                  table.row(
                      Cells.reach(device),
                      device.text("pool"),
                      device.text("device"),
                      device.text("deviceUuid"),
                      device.text("shares"),
                      name,
                      amounts.text("total"),
                      amounts.text("allocated"),
                      amounts.text("free")));
    }
    printOr(terminal, table, devices, "No devices.");
  }

  private void printShares(Terminal terminal, boolean wide) {
    List<String> more =
        wide
            ? List.of(
                "deviceUuid",
                "basis",
                "fromPosition",
                "toPosition",
                "onBehalfOf",
                "reason",
                "reference")
            : List.of();
    Table table =
        new Table()
            .row(
                Stream.concat(
                        Stream.of(
                            "SHARE", "TENANT", "CLAIM", "NODE", "DEVICE", "GRANTED", "STATE",
                            "FROM", "TO", "ACTOR"),
                        more.stream()
                            .map(
                                field -> field.replaceAll("[A-Z]", "-$0").toUpperCase(Locale.ROOT)))
                    .toList());
    for (Json share : shares) {
      table.row(
          Stream.concat(
                  Stream.of(
                      share.text("id"),
                      share.text("tenant"),
                      share.text("claim"),
                      share.text("node"),
                      share.text("device"),
                      Cells.granted(share),
                      share.text("state"),
                      Cells.time(share.get("from")),
                      Cells.time(share.get("to")),
                      share.text("actor")),
                  more.stream().map(field -> share.text(field)))
              .toList());
    }
    printOr(terminal, table, shares, "No shares were held.");
  }

  private static void printOr(Terminal terminal, Table table, List<Json> rows, String whenEmpty) {
    if (rows.isEmpty()) {
      terminal.print(whenEmpty);
    } else {
      table.print(terminal, "");
    }
  }

  Json toJson() {
    Envelope end = requireNonNull(result.last());
    Envelope last = state == null ? null : state.last();
    return Json.object(
        "cluster", end.cluster(),
        "origin", (last == null ? end : last).origin(),
        "position", last == null ? null : last.stamp().position(),
        "time", last == null ? null : last.stamp().time().toString(),
        "replayedTo", end.stamp().position(),
        "fault", result.fault() == null ? null : Report.toJson(result.fault()),
        "freezes", state == null ? null : state.freezes().stream().map(ReplayView::toJson).toList(),
        "capacity", state == null ? null : devices,
        "shares", shares,
        "pending",
            state == null ? null : state.pending().stream().map(ReplayView::toJson).toList());
  }

  private static Json toJson(Freeze freeze) {
    return Json.object(
        "namespace",
        freeze.namespace(),
        "since",
        freeze.since().toString(),
        "position",
        freeze.version());
  }

  private static Json toJson(Replay.DeviceState state) {
    ResourceSlice slice = state.offered().slice();
    Device device = state.offered().device();
    DeviceUsage usage = state.usage();
    boolean taken =
        usage.wholeHolders() > 0 || (!usage.isEmpty() && !device.allowMultipleAllocations());
    Map<String, Json> capacity = new LinkedHashMap<>();
    device
        .capacity()
        .forEach(
            (name, offered) -> {
              Quantity total = offered.value();
              Quantity allocated = total.withValue(usage.of(slice.driver(), name).value());
              Quantity free = taken ? Quantity.ZERO : total.minus(allocated).max(Quantity.ZERO);
              capacity.put(
                  name,
                  Json.object(
                      "total",
                      total.toString(),
                      "allocated",
                      allocated.toString(),
                      "free",
                      free.toString()));
            });
    Reach reach = slice.reachOf(device);
    NodeSelector selector = reach.nodeSelector();
    return Json.object(
        "node", reach.nodeName(),
        "nodeSelector", selector == null ? null : asStored(selector),
        "allNodes", reach.allNodes() ? true : null,
        "driver", slice.driver(),
        "pool", slice.pool().name(),
        "device", device.name(),
        "deviceUuid", device.hardwareId(),
        "shareable", device.allowMultipleAllocations(),
        "shares", usage.wholeHolders() + usage.shareHolders(),
        "capacity", capacity);
  }

  private static Json toJson(Holding holding) {
    Share share = holding.share();
    ClaimDraft claim = holding.grant().claim();
    Attribution who = holding.who();

    Map<String, Json> fields =
        Json.object(
                "id",
                share.id(),
                "tenant",
                claim.namespace(),
                "claim",
                claim.name(),
                "claimUid",
                claim.uid(),
                "request",
                share.request(),
                "deviceClass",
                share.deviceClass(),
                "node",
                holding.grant().node(),
                "driver",
                share.driver(),
                "pool",
                share.pool(),
                "device",
                share.device(),
                "deviceUuid",
                share.deviceUuid(),
                "actor",
                who.actor(),
                "onBehalfOf",
                who.onBehalfOf(),
                "reason",
                who.reason(),
                "reference",
                who.reference(),
                "basis",
                holding.grant().basis().toString(),
                "shared",
                share.shared(),
                "adminAccess",
                share.adminAccess() ? true : null,
                "counters",
                share.counters().isEmpty() ? null : texts(share.counters()),
                "requested",
                texts(share.requested()),
                "granted",
                texts(share.granted()),
                "policyVersion",
                share.policyVersion(),
                "classVersion",
                share.classVersion(),
                "from",
                holding.from().time().toString(),
                "fromPosition",
                holding.from().position())
            .fields();
    return withCourse(fields, holding);
  }

  /** Adds what became of a share after its grant. */
  private static Json withCourse(Map<String, Json> fields, Holding holding) {
    Stamp end = holding.to();
    // The audit API writes these two as null while the share is held.
    fields.put("to", Json.of(end == null ? null : end.time().toString()));
    fields.put("toPosition", Json.of(end == null ? null : end.position()));
    fields.put("enforcement", Json.of(holding.share().termsOrNone().enforcement()));
    fields.putAll(asStored(holding.standing().members()).fields());
    if (!holding.kube().equals(KubeTimes.NONE)) {
      fields.put("kubernetes", asStored(holding.kube()));
    }
    if (holding.release() != null) {
      fields.put("release", asStored(holding.release()));
    }
    return Json.of(fields);
  }

  private static Json asStored(Object value) {
    return Json.parse(LedgerJson.MAPPER.writeValueAsBytes(value));
  }

  private static Map<String, String> texts(List<CounterSet> sets) {
    Map<String, String> texts = new TreeMap<>();
    sets.forEach(
        set ->
            texts(set.counters())
                .forEach((name, amount) -> texts.put(set.name() + "/" + name, amount)));
    return texts;
  }

  private static Map<String, String> texts(Map<String, Quantity> amounts) {
    Map<String, String> texts = new LinkedHashMap<>();
    amounts.forEach((name, amount) -> texts.put(name, amount.toString()));
    return texts;
  }
}
