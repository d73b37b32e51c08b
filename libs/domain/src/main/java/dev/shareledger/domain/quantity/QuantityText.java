package dev.shareledger.domain.quantity;

import dev.shareledger.domain.quantity.Quantity.Notation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and prints Kubernetes' notation for amounts. */
final class QuantityText {
  private static final int MAX_LENGTH = 64;
  private static final int MAX_WHOLE_DIGITS = 40;
  private static final int FINEST_SCALE = 9;
  private static final String BINARY_PREFIXES = "KMGTPE";
  private static final List<String> DECIMAL_SUFFIXES =
      List.of("n", "u", "m", "", "k", "M", "G", "T", "P", "E");
  private static final BigDecimal BINARY_CEILING = BigDecimal.valueOf(Long.MAX_VALUE);
  private static final Pattern SYNTAX =
      Pattern.compile(
          "([+-]?(?:\\d+(?:\\.\\d*)?|\\.\\d+))(?:([KMGTPE])i|[eE]([+-]?\\d{1,4})|([numkMGTPE]?))");
  private static final Pattern NEAR_MISS =
      Pattern.compile("\\s*(\\d+(?:\\.\\d+)?)\\s*([KMGTPEkgtp])([iI]?)[bB]?\\s*");

  private QuantityText() {}

  static Quantity parseInput(String text) {
    Quantity quantity = parse(text);
    if (quantity.value().precision() - quantity.value().scale() > MAX_WHOLE_DIGITS) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is too large; a quantity is below 1e" + MAX_WHOLE_DIGITS);
    }
    return quantity;
  }

  static Quantity parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a quantity has at most " + MAX_LENGTH + " characters, not " + text.length());
    }
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("\"" + text + "\" is not a quantity; " + hint(text));
    }
    BigDecimal number = new BigDecimal(parts.group(1));
    if (parts.group(2) != null) {
      long unit = 1L << (10 * (BINARY_PREFIXES.indexOf(parts.group(2)) + 1));
      BigDecimal value = number.multiply(BigDecimal.valueOf(unit));
      return rounded(value.min(BINARY_CEILING).max(BINARY_CEILING.negate()), Notation.BINARY);
    }
    if (parts.group(3) != null) {
      return rounded(number.scaleByPowerOfTen(Integer.parseInt(parts.group(3))), Notation.EXPONENT);
    }
    int exponent = 3 * DECIMAL_SUFFIXES.indexOf(parts.group(4)) - FINEST_SCALE;
    return rounded(number.scaleByPowerOfTen(exponent), Notation.DECIMAL);
  }

  private static Quantity rounded(BigDecimal value, Notation notation) {
    return new Quantity(
        value.scale() > FINEST_SCALE ? value.setScale(FINEST_SCALE, RoundingMode.UP) : value,
        notation);
  }

  private static String hint(String text) {
    Matcher near = NEAR_MISS.matcher(text);
    if (!near.matches()) {
      return "write a number with at most one suffix, such as 500m, 2 or 10Gi";
    }
    String prefix = near.group(2).toUpperCase(Locale.ROOT);
    String binary = near.group(1) + prefix + "i";
    return near.group(3).isEmpty()
        ? "write "
            + near.group(1)
            + (prefix.equals("K") ? "k" : prefix)
            + " (powers of 1000) or "
            + binary
            + " (powers of 1024)"
        : "write " + binary;
  }

  static String format(BigDecimal value, Notation notation) {
    if (value.signum() == 0) {
      return "0";
    }
    if (notation == Notation.BINARY && fitsBinary(value)) {
      long whole = value.longValueExact();
      int steps = Math.min(Long.numberOfTrailingZeros(whole) / 10, BINARY_PREFIXES.length());
      return steps == 0
          ? Long.toString(whole)
          : (whole >> (10 * steps)) + (BINARY_PREFIXES.charAt(steps - 1) + "i");
    }
    int exponent = 3 * Math.floorDiv(-value.stripTrailingZeros().scale(), 3);
    int suffix = (exponent + FINEST_SCALE) / 3;
    String digits = value.scaleByPowerOfTen(-exponent).toBigIntegerExact().toString();
    if (notation == Notation.EXPONENT || suffix >= DECIMAL_SUFFIXES.size()) {
      return exponent == 0 ? digits : digits + "e" + exponent;
    }
    return digits + DECIMAL_SUFFIXES.get(suffix);
  }

  // A sum past the ceiling would saturate when read back, so it prints as decimal.
  private static boolean fitsBinary(BigDecimal value) {
    BigDecimal size = value.abs();
    return value.scale() == 0
        && size.compareTo(BigDecimal.valueOf(1024)) >= 0
        && size.compareTo(BINARY_CEILING) <= 0;
  }
}
