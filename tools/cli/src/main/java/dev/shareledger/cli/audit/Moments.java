package dev.shareledger.cli.audit;

import dev.shareledger.domain.value.TypedTimes;
import java.time.Instant;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a time as people type it. Requests carry the instant, so it is the same for every page. */
public final class Moments implements ITypeConverter<Instant> {
  public static final String HELP =
      "a time such as 2026-03-03, '2026-03-03 14:00' or '2h ago'; UTC unless stated.";

  @Override
  public Instant convert(String text) {
    try {
      return TypedTimes.parse(text, Instant.now());
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException("'" + text + "' " + e.getMessage());
    }
  }
}
