package dev.shareledger.cli.shell;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads lengths of time as kubectl writes them: {@code 500ms}, {@code 90s}, {@code 1h30m}. */
public final class Durations implements ITypeConverter<Duration> {
  private static final Pattern PART = Pattern.compile("(\\d{1,7})(ms|s|m|h|d)");

  public static Optional<Duration> parse(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Duration sum = Duration.ZERO;
    Matcher part = PART.matcher(text);
    do {
      if (!part.lookingAt()) {
        return Optional.empty();
      }
      sum = sum.plus(Long.parseLong(part.group(1)), unit(part.group(2)));
    } while (part.region(part.end(), text.length()).regionStart() < text.length());
    return Optional.of(sum);
  }

  /** The seconds of a flag that the server takes whole, up to so many days. */
  public static long seconds(String flag, Duration time, int maxDays) {
    if (time.isZero() || time.toNanosPart() != 0 || time.compareTo(Duration.ofDays(maxDays)) > 0) {
      throw Failure.usage(
          flag
              + " takes whole seconds from 1s to "
              + maxDays
              + "d, not "
              + (time.toNanosPart() == 0 ? time.toSeconds() + "s" : time.toMillis() + "ms"));
    }
    return time.toSeconds();
  }

  @Override
  public Duration convert(String text) {
    return parse(text)
        .orElseThrow(
            () ->
                new TypeConversionException("'" + text + "' is not a duration like 30s or 1h30m"));
  }

  private static ChronoUnit unit(String suffix) {
    return switch (suffix) {
      case "ms" -> ChronoUnit.MILLIS;
      case "s" -> ChronoUnit.SECONDS;
      case "m" -> ChronoUnit.MINUTES;
      case "h" -> ChronoUnit.HOURS;
      default -> ChronoUnit.DAYS;
    };
  }
}
