package dev.shareledger.e2e.reports;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Usage as a sum over the stretches between events, in each of which nothing changes. */
final class PlainUsage {
  static final String DEVICES = "devices";

  private static final MathContext DIGITS = new MathContext(60);

  /** By row or total, and then by capacity: amounts times seconds. */
  private final Map<String, Map<String, BigDecimal>> seconds = new TreeMap<>();

  /** The key of a share's row is null if the share is left out. Totals are in parentheses. */
  PlainUsage(List<Moment> moments, Instant from, Instant to, Function<Moment.Share, String> key) {
    for (int i = 0; i < moments.size(); i++) {
      Instant start = Collections.max(List.of(from, moments.get(i).time()));
      Instant end =
          i + 1 == moments.size() ? to : Collections.min(List.of(to, moments.get(i + 1).time()));
      if (start.isBefore(end)) {
        add(moments.get(i), BigDecimal.valueOf(Duration.between(start, end).toNanos(), 9), key);
      }
    }
  }

  private void add(Moment moment, BigDecimal time, Function<Moment.Share, String> key) {
    Map<String, Moment.Card> cards = moment.cards(false);
    Map<String, Map<String, BigDecimal>> held = moment.held();
    for (Moment.Share share : moment.shares().values()) {
      BigDecimal part = partOf(share, cards.get(share.device()));
      held.computeIfAbsent(share.device(), unused -> new TreeMap<>())
          .merge(DEVICES, part, BigDecimal::add);
      if (key.apply(share) != null) {
        add(key.apply(share), DEVICES, part, time);
        share.granted().forEach((name, amount) -> add(key.apply(share), name, amount, time));
      }
    }
    Map<String, Map<String, BigDecimal>> totals = new TreeMap<>();
    cards.forEach(
        (id, card) -> {
          totals.put(id, card.totals());
          totals.get(id).put(DEVICES, BigDecimal.ONE);
          totals
              .get(id)
              .forEach(
                  (name, total) -> {
                    add("(capacity)", name, total, time);
                    add(
                        "(idle)",
                        name,
                        total
                            .subtract(
                                held.getOrDefault(id, Map.of()).getOrDefault(name, BigDecimal.ZERO))
                            .max(BigDecimal.ZERO),
                        time);
                  });
        });
    held.forEach(
        (id, amounts) ->
            amounts.forEach(
                (name, amount) -> {
                  BigDecimal used =
                      amount.min(
                          totals.getOrDefault(id, Map.of()).getOrDefault(name, BigDecimal.ZERO));
                  add("(used)", name, used, time);
                  add("(overcommitted)", name, amount.subtract(used), time);
                }));
  }

  private static BigDecimal partOf(Moment.Share share, Moment.Card card) {
    if (card == null || share.isWhole()) {
      return card == null ? BigDecimal.ZERO : BigDecimal.ONE;
    }
    Map<String, BigDecimal> totals = card.totals();
    return totals.keySet().stream()
        .map(
            name ->
                share
                    .granted()
                    .getOrDefault(name, BigDecimal.ZERO)
                    .divide(totals.get(name), DIGITS))
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .divide(BigDecimal.valueOf(totals.size()), DIGITS);
  }

  private void add(String row, String name, BigDecimal amount, BigDecimal time) {
    seconds
        .computeIfAbsent(row, unused -> new TreeMap<>())
        .merge(name, amount.multiply(time), BigDecimal::add);
  }

  Set<String> rows() {
    return seconds.keySet().stream()
        .filter(row -> !row.startsWith("("))
        .collect(Collectors.toSet());
  }

  Map<String, BigDecimal> secondsOf(String row) {
    return new TreeMap<>(seconds.getOrDefault(row, Map.of()));
  }
}
