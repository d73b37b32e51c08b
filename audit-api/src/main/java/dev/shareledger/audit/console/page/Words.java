package dev.shareledger.audit.console.page;

import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Amounts, times and counts as people read them. */
public final class Words {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
  private static final MathContext DIGITS = new MathContext(4);

  private Words() {}

  /** Of a quantity; 0 if there is none. */
  public static BigDecimal value(String quantity) {
    return quantity.isEmpty() ? BigDecimal.ZERO : Quantity.parseStored(quantity).value();
  }

  /** To four digits, in powers of 1,024 if the other quantity is. */
  public static String amount(BigDecimal value, String like) {
    boolean binary = like.endsWith("i");
    BigDecimal step = BigDecimal.valueOf(binary ? 1_024 : 1_000);
    BigDecimal scaled = value;
    int power = 0;
    // A count of CPUs or pods reads better without a suffix.
    boolean plain = !binary && value.abs().compareTo(BigDecimal.valueOf(1_000_000)) < 0;
    while (!plain && scaled.abs().compareTo(step) >= 0 && power < 6) {
      scaled = scaled.divide(step);
      power++;
    }
    String unit = power == 0 ? "" : "KMGTPE".charAt(power - 1) + (binary ? "i" : "");
    return (plain && value.abs().compareTo(step) >= 0
                ? scaled.setScale(0, RoundingMode.HALF_UP)
                : scaled.round(DIGITS))
            .stripTrailingZeros()
            .toPlainString()
        + unit;
  }

  public static String amount(String quantity) {
    return amount(value(quantity), quantity);
  }

  /** Such as {@code 2 CPU and 20Gi of memory}. */
  public static String amounts(Map<String, Doc> amounts) {
    return list(
        amounts.entrySet().stream()
            .map(
                each ->
                    each.getValue().text()
                        + (each.getKey().equals("cpu") ? " CPU" : " of " + each.getKey()))
            .toList());
  }

  /** What a share holds. */
  public static String granted(Doc share) {
    if (share.is("adminAccess")) {
      return "admin access";
    }
    return !share.is("shared")
        ? "the whole device"
        : share.map("granted").isEmpty() ? "a share" : amounts(share.map("granted"));
  }

  public static String list(List<String> parts) {
    return parts.size() < 2
        ? String.join("", parts)
        : String.join(", ", parts.subList(0, parts.size() - 1))
            + " and "
            + parts.get(parts.size() - 1);
  }

  /** From 0 to 100. */
  public static double percent(BigDecimal part, BigDecimal whole) {
    return whole.signum() <= 0
        ? 0
        : Math.max(0, Math.min(100, 100 * part.doubleValue() / whole.doubleValue()));
  }

  /** As a length in SVG. */
  public static String length(double percent) {
    return Math.round(percent * 100) / 100.0 + "%";
  }

  /** In UTC. */
  public static String time(Instant time) {
    return TIME.format(time);
  }

  public static String time(String rfc3339) {
    return rfc3339.isEmpty() ? "" : time(Instant.parse(rfc3339));
  }

  /** In its two largest units. */
  public static String duration(long seconds) {
    Duration length = Duration.ofSeconds(seconds);
    if (length.toDays() > 0) {
      return length.toDays() + " d " + length.toHoursPart() + " h";
    }
    return length.toHours() > 0
        ? length.toHours() + " h " + length.toMinutesPart() + " min"
        : length.toMinutes() > 0 ? length.toMinutes() + " min" : seconds + " s";
  }

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** {@code NodeOvercommit} as {@code Node overcommit}. */
  public static String spaced(String name) {
    return name.isEmpty()
        ? ""
        : Character.toUpperCase(name.charAt(0))
            + name.substring(1).replaceAll("(?<=[a-z])([A-Z])", " $1").toLowerCase(Locale.ROOT);
  }

  /** The class of the badge of a state. */
  public static String tone(String state) {
    return switch (state) {
      case "Enforced", "Running", "Succeeded", "Live", "Allocated", "Placed" -> "good";
      case "Failed", "Lost", "Failing", "Stuck" -> "bad";
      case "Unknown",
          "Releasing",
          "Waiting",
          "Paused",
          "AwaitingApproval",
          "RollingBack",
          "Fenced",
          "Terminating" ->
          "warn";
      default -> "plain";
    };
  }
}
