package dev.shareledger.audit.capacity;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.web.problem.Problem;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How full the capacity is meant to get. */
record Target(BigDecimal fraction) {
  private static final Pattern SYNTAX = Pattern.compile("([0-9]{1,3}(?:\\.[0-9]{1,6})?)(%?)");
  private static final int FINEST_SCALE = 9;
  private static final Quantity MANY = Quantity.of(1 << 20);

  /** Reads {@code 70%}, {@code 70} or {@code 0.7}. */
  static Target parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (parts.matches()) {
      BigDecimal number = new BigDecimal(parts.group(1));
      int side = parts.group(2).isEmpty() ? number.compareTo(BigDecimal.ONE) : 1;
      if (side == 0) {
        throw Problem.invalid(
            "target", Problem.quoted(text) + " may mean 1% or 100%; write one of those");
      }
      BigDecimal fraction = side < 0 ? number : number.movePointLeft(2);
      if (fraction.signum() > 0 && fraction.compareTo(BigDecimal.ONE) <= 0) {
        return new Target(fraction);
      }
    }
    throw Problem.invalid(
        "target", Problem.quoted(text) + " is not a percentage above 0 and up to 100, such as 70%");
  }

  /** Rounded down; to whole units where a part of one, as of a byte, would only be noise. */
  Quantity of(Quantity total) {
    return total.withValue(
        total
            .value()
            .multiply(fraction)
            .setScale(MANY.exceeds(total) ? FINEST_SCALE : 0, RoundingMode.FLOOR));
  }
}
