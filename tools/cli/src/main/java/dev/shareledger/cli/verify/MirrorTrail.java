package dev.shareledger.cli.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.verify.Line;
import dev.shareledger.ledger.verify.Moment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a replay shows beside shares: what device plugins handed out, and a mirror's gaps. */
final class MirrorTrail {
  private final Moment start;
  private final Moment end;
  private final BiPredicate<String, String> wanted;
  private final Map<String, Json> open = new LinkedHashMap<>();
  private final List<Json> ended = new ArrayList<>();
  private final List<FeedGap> gaps = new ArrayList<>();
  private @Nullable FeedGap openGap;
  private Instant from = Instant.MIN;
  private Instant to = Instant.MIN;

  /** The filter takes a node and the name of a resource. */
  MirrorTrail(Moment start, Moment end, BiPredicate<String, String> wanted) {
    this.start = start;
    this.end = end;
    this.wanted = wanted;
  }

  void add(Line line) {
    RecordedEvent recorded = line.event();
    if (recorded == null) {
      return;
    }
    Stamp stamp = recorded.envelope().stamp();
    from = start.isBefore(stamp) ? from : stamp.time();
    to = end.isBefore(stamp) ? to : stamp.time();
    if (recorded.event() instanceof FeedChanged changed) {
      openGap = changed.feed().gap();
      Optional.ofNullable(changed.closed()).ifPresent(gaps::add);
    } else if (recorded.event() instanceof PodChanged changed) {
      changed.charges().forEach(charge -> book(changed.pod().key(), charge, stamp));
    }
  }

  private void book(String pod, Charge charge, Stamp stamp) {
    String[] parts = charge.resource().split(":");
    if (parts.length != 3
        || !parts[0].equals("node")
        || !parts[2].contains("/")
        || !wanted.test(parts[1], parts[2])) {
      return;
    }
    String key = charge.holder() + " " + charge.resource();
    Json before = open.remove(key);
    if (before != null && start.isBefore(stamp)) {
      ended.add(before.with("to", stamp.time().toString()));
    }
    if (!charge.amount().isZero() && !end.isBefore(stamp)) {
      open.put(
          key,
          Json.object(
              "node",
              parts[1],
              "resource",
              parts[2],
              "count",
              charge.amount().toString(),
              "pod",
              pod,
              "from",
              stamp.time().toString()));
    }
  }

  List<Json> holdings() {
    return Stream.concat(ended.stream(), open.values().stream())
        .sorted(Comparator.comparing(held -> Instant.parse(held.text("from"))))
        .toList();
  }

  /**
   * Those that touch the time asked about, newest first. A null time is that of the event at the
   * moment.
   */
  List<Json> gaps(@Nullable Instant askedFrom, @Nullable Instant askedTo) {
    return Stream.concat(gaps.stream(), Stream.ofNullable(openGap))
        .filter(
            gap ->
                !gap.from().isAfter(requireNonNullElse(askedTo, to))
                    && (gap.to() == null || gap.to().isAfter(requireNonNullElse(askedFrom, from))))
        .sorted(Comparator.comparing(FeedGap::from).reversed())
        .map(
            gap ->
                Json.object(
                    "from",
                    gap.from().toString(),
                    "to",
                    Objects.toString(gap.to(), null),
                    "cause",
                    gap.cause().toString()))
        .toList();
  }

  void printHoldings(Terminal terminal) {
    Table table = new Table().row("NODE", "DEVICE PLUGIN", "COUNT", "POD", "FROM", "TO");
    holdings()
        .forEach(
            held ->
                table.row(
                    held.text("node"),
                    held.text("resource"),
                    held.text("count"),
                    held.text("pod"),
                    Cells.time(held.get("from")),
                    Cells.time(held.get("to"))));
    terminal.print("");
    table.print(terminal, "");
  }
}
