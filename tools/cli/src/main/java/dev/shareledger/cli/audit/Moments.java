package dev.shareledger.cli.audit;

import dev.shareledger.cli.shell.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a moment: an RFC 3339 time, a date (its start in UTC), or how long ago. */
public final class Moments implements ITypeConverter<Instant> {
  public static final String HELP = "a time, a date, or an age such as 2h.";

  @Override
  public Instant convert(String text) {
    Optional<Duration> age = Durations.parse(text);
    if (age.isPresent()) {
      return Instant.now().truncatedTo(ChronoUnit.MILLIS).minus(age.get());
    }
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeParseException e) {
      throw new TypeConversionException(
          "'" + text + "' is not like 2026-03-01T12:00:00Z, 2026-03-01 or 2h");
    }
  }
}
