package dev.shareledger.domain.value;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as people type them, in UTC unless they say otherwise. It never guesses. */
public final class TypedTimes {
  public static final String EXAMPLES =
      "2026-03-03, 2026-03-03 14:00, 2026-03-03 14:00+01:00 or 2h ago";

  // What RFC 3339 can name, with any offset.
  private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00+18:00");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999999-18:00");
  private static final Pattern MOMENT =
      pattern(
          """
          (?<date> today | yesterday | \\d{4}[-/]\\d\\d?[-/]\\d\\d?
            | \\d\\d?\\ [a-z]{3,9}\\ \\d{4} | [a-z]{3,9}\\ \\d\\d?,?\\ \\d{4} )
          (?: (?:T|,?\\ ) (?<hour>\\d\\d?) (?=:|\\ ?[ap]m\\b)
            (?: :(?<minute>\\d\\d) (?: :(?<second>\\d\\d) (?:[.,](?<fraction>\\d{1,9}))? )? )?
            (?:\\ ?(?<half>[ap]m)\\b)? )?
          (?: \\ ? (?<zone>[-+a-z].*) )?
          """);
  private static final Pattern OFFSET =
      pattern("(?:UTC|GMT)? (?<sign>[-+]) (?<hours>\\d\\d|\\d(?!\\d)) (?: :?(?<minutes>\\d\\d) )?");
  private static final Pattern AGE_PART =
      pattern("(?<count>\\d{1,9}(?:\\.\\d{1,9})?) \\ ? (?<unit>[a-z]+) ,? \\ ?");

  private TypedTimes() {}

  /**
   * The instant that a text names. A date alone is the start of that day.
   *
   * @throws IllegalArgumentException with a message that reads on from the quoted text, and says
   *     how to write it
   */
  public static Instant parse(String typed, Instant now) {
    String text = typed.replaceAll("[\\h\\v]+", " ").strip();
    Instant time;
    try {
      Matcher moment = MOMENT.matcher(text);
      if (text.equalsIgnoreCase("now")) {
        time = now;
      } else if (moment.matches()) {
        time = moment(moment, now);
      } else {
        refuseAmbiguous(text);
        time = now.minus(age(text.replaceFirst("(?i) ago$", "")));
      }
    } catch (DateTimeException | ArithmeticException e) {
      throw refusal("names a date, time or offset that does not exist; write it like " + EXAMPLES);
    }
    if (time.isBefore(FIRST) || time.isAfter(LAST)) {
      throw refusal("is outside the years 0 to 9999");
    }
    return time;
  }

  private static void refuseAmbiguous(String text) {
    if (text.matches("[-+]?[0-9.]+") && !text.matches(".*\\..*\\..*")) {
      throw refusal("is a bare number, which could mean many times; write it like " + EXAMPLES);
    }
    if (text.matches("\\d\\d?([-/.])\\d\\d?\\1\\d{2,4}\\b.*")) {
      throw refusal("could have the day or the month first; put the year first, like 2026-03-04");
    }
    if (text.matches("\\d\\d?:\\d\\d.*")) {
      throw refusal("names no day; write it like today 14:00 or 2026-03-03 14:00");
    }
  }

  private static Instant moment(Matcher moment, Instant now) {
    ZoneId zone = zone(moment.group("zone"), moment.group("hour") != null);
    LocalDate date =
        date(moment.group("date").toLowerCase(Locale.ROOT), now.atZone(zone).toLocalDate());
    if (moment.group("hour") == null) {
      return date.atStartOfDay(zone).toInstant();
    }
    LocalDateTime local = date.atTime(clock(moment));
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    if (offsets.isEmpty()) {
      throw refusal(
          "never happens in "
              + zone
              + ", whose clocks skip it; give an offset instead of the zone, like "
              + local
              + zone.getRules().getOffset(local));
    }
    if (offsets.size() > 1) {
      throw refusal(
          "happens twice in "
              + zone
              + "; write "
              + local
              + offsets.get(0)
              + " or "
              + local
              + offsets.get(1));
    }
    return local.toInstant(offsets.get(0));
  }

  private static LocalDate date(String text, LocalDate today) {
    if (text.equals("today") || text.equals("yesterday")) {
      return text.equals("today") ? today : today.minusDays(1);
    }
    String[] parts = text.split("[-/, ]+", -1);
    if (!text.contains(" ")) {
      return LocalDate.of(number(parts[0]), number(parts[1]), number(parts[2]));
    }
    int day = Character.isDigit(text.charAt(0)) ? 0 : 1;
    for (Month month : Month.values()) {
      if (month.name().startsWith(parts[1 - day].toUpperCase(Locale.ROOT))) {
        return LocalDate.of(number(parts[2]), month, number(parts[day]));
      }
    }
    throw unknown();
  }

  private static LocalTime clock(Matcher moment) {
    int hour = number(moment.group("hour"));
    String half = moment.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        throw refusal("mixes am or pm with a 24-hour clock; write 14:00 or 2:00pm");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
    }
    String fraction = Objects.requireNonNullElse(moment.group("fraction"), "");
    return LocalTime.of(
        hour,
        number(moment.group("minute")),
        number(moment.group("second")),
        number((fraction + "000000000").substring(0, 9)));
  }

  private static ZoneId zone(@Nullable String text, boolean hasClock) {
    if (text == null || text.matches("(?i)Z|(Etc/)?(UTC|GMT)")) {
      return ZoneOffset.UTC;
    }
    Matcher offset = OFFSET.matcher(text);
    if (offset.matches()) {
      // 2026-03-03-14:00 may be meant as two in the afternoon.
      if (!hasClock) {
        throw refusal("has an offset but no time of day; write it like 2026-03-03 00:00+01:00");
      }
      int sign = offset.group("sign").equals("-") ? -1 : 1;
      return ZoneOffset.ofHoursMinutes(
          sign * number(offset.group("hours")), sign * number(offset.group("minutes")));
    }
    // Abbreviations are shared between regions, and Etc/GMT+1 is an hour behind Greenwich.
    return ZoneId.getAvailableZoneIds().stream()
        .filter(id -> id.equalsIgnoreCase(text) && id.contains("/") && !id.startsWith("Etc/"))
        .findFirst()
        .map(ZoneId::of)
        .orElseThrow(
            () ->
                refusal(
                    "ends in an unknown or ambiguous zone; use UTC, an offset like -06:00 or a region like America/Chicago"));
  }

  private static Duration age(String text) {
    Duration sum = Duration.ZERO;
    Matcher part = AGE_PART.matcher(text);
    do {
      if (!part.lookingAt()) {
        throw unknown();
      }
      BigDecimal millis =
          new BigDecimal(part.group("count"))
              .multiply(BigDecimal.valueOf(unit(part.group("unit")).toMillis()));
      sum =
          sum.plusMillis(millis.longValue())
              .plusNanos(millis.remainder(BigDecimal.ONE).movePointRight(6).longValue());
    } while (part.region(part.end(), text.length()).regionStart() < text.length());
    return sum;
  }

  private static Duration unit(String name) {
    return switch (name.equals("M") ? "month" : name.toLowerCase(Locale.ROOT)) {
      case "ms" -> Duration.ofMillis(1);
      case "s", "sec", "secs", "second", "seconds" -> Duration.ofSeconds(1);
      case "m", "min", "mins", "minute", "minutes" -> Duration.ofMinutes(1);
      case "h", "hr", "hrs", "hour", "hours" -> Duration.ofHours(1);
      case "d", "day", "days" -> Duration.ofDays(1);
      case "w", "week", "weeks" -> Duration.ofDays(7);
      case "mo", "month", "months", "y", "yr", "year", "years" ->
          throw refusal(
              "counts in months or years, which differ in length; write it like 30d ago, or give the date");
      default -> throw unknown();
    };
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static IllegalArgumentException unknown() {
    return refusal("is not a time like " + EXAMPLES);
  }

  private static IllegalArgumentException refusal(String why) {
    return new IllegalArgumentException(why);
  }

  private static Pattern pattern(String spaced) {
    return Pattern.compile(spaced, Pattern.CASE_INSENSITIVE | Pattern.COMMENTS);
  }
}
