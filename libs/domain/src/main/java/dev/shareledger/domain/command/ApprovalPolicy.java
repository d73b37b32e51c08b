package dev.shareledger.domain.command;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which resizes of pods need an operator's approval or a maintenance window.
 *
 * @param above by resource, the pod's total request past which growth needs it
 */
public record ApprovalPolicy(
    boolean restarts, Map<String, Quantity> above, @Nullable Window window) {
  private static final Pattern WINDOW =
      Pattern.compile("(?:([A-Za-z,]+) )?([01]\\d|2[0-3]):([0-5]\\d)-([01]\\d|2[0-3]):([0-5]\\d)");

  /**
   * Some hours of some days, in UTC.
   *
   * @param days on which it opens; it may close on the next
   */
  public record Window(Set<DayOfWeek> days, LocalTime opens, Duration length) {
    /**
     * Null unless it is like {@code 02:00-06:00} or {@code Sat,Sun 22:00-04:00}. Equal times are 24
     * hours.
     */
    public static @Nullable Window parse(String text) {
      Matcher parts = WINDOW.matcher(text);
      if (!parts.matches()) {
        return null;
      }
      List<String> names =
          parts.group(1) == null
              ? List.of()
              : List.of(parts.group(1).toUpperCase(Locale.ROOT).split(",", -1));
      Set<DayOfWeek> days =
          Stream.of(DayOfWeek.values())
              .filter(day -> names.isEmpty() || names.contains(day.name().substring(0, 3)))
              .collect(Collectors.toUnmodifiableSet());
      LocalTime opens = LocalTime.parse(parts.group(2) + ":" + parts.group(3));
      Duration length =
          Duration.between(opens, LocalTime.parse(parts.group(4) + ":" + parts.group(5)));
      return !names.isEmpty() && names.size() != days.size()
          ? null
          : new Window(
              days, opens, length.isNegative() || length.isZero() ? length.plusDays(1) : length);
    }

    /** When the one that is open now opened, or else when the next will. */
    public Instant opening(Instant now) {
      return Stream.iterate(
              LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(1), day -> day.plusDays(1))
          .filter(day -> days.contains(day.getDayOfWeek()))
          .map(day -> day.atTime(opens).toInstant(ZoneOffset.UTC))
          .filter(start -> start.plus(length).isAfter(now))
          .findFirst()
          .orElseThrow();
    }
  }

  /** Null unless it is like {@code cpu=8,memory=64Gi}. */
  static @Nullable Map<String, Quantity> parseAbove(String text) {
    Map<String, Quantity> above = new TreeMap<>();
    try {
      for (String pair : text.split(",", -1)) {
        String[] parts = pair.split("=", -1);
        if (parts.length != 2
            || !Resources.COMPUTE.contains(parts[0])
            || above.put(parts[0], Quantity.parse(parts[1])) != null) {
          return null;
        }
      }
    } catch (IllegalArgumentException e) {
      return null;
    }
    return above;
  }

  /** Why a change needs approval, leaving the window aside; null if it needs none. */
  public @Nullable String why(
      Map<String, Quantity> before, Map<String, Quantity> after, List<String> restarted) {
    if (restarts && !restarted.isEmpty()) {
      return "it restarts " + String.join(", ", restarted);
    }
    for (Map.Entry<String, Quantity> most : above.entrySet()) {
      Quantity wanted = Sums.of(after, most.getKey());
      if (wanted.exceeds(most.getValue()) && wanted.exceeds(Sums.of(before, most.getKey()))) {
        return "it takes " + most.getKey() + " to " + wanted + ", past " + most.getValue();
      }
    }
    return null;
  }

  /** Null without a window. */
  public @Nullable Instant opening(Instant now) {
    return window == null ? null : window.opening(now);
  }
}
