package dev.shareledger.domain.quantity;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * An exact amount. Equality and order go by value alone, so {@code 1Gi} equals {@code 1073741824};
 * the notation only chooses how it prints.
 */
public final class Quantity implements Comparable<Quantity> {
  public static final Quantity ZERO = of(0);
  public static final Quantity ONE = of(1);

  /** The family of suffixes that an amount prints with. */
  enum Notation {
    BINARY,
    DECIMAL,
    EXPONENT
  }

  private final BigDecimal value;
  private final Notation notation;

  Quantity(BigDecimal value, Notation notation) {
    // One scale for each value lets equals and hashCode use BigDecimal's own.
    BigDecimal reduced = value.scale() > 0 ? value.stripTrailingZeros() : value;
    this.value = reduced.scale() < 0 ? reduced.setScale(0) : reduced;
    this.notation = notation;
  }

  /**
   * Reads Kubernetes' notation.
   *
   * @throws IllegalArgumentException with a sentence for the user, if the text is not a quantity
   */
  public static Quantity parse(String text) {
    return QuantityText.parseInput(text);
  }

  /**
   * Reads what {@link #toString} wrote. A sum or a rounded amount may be past the limit on input.
   */
  public static Quantity parseStored(String text) {
    return QuantityText.parse(text);
  }

  public static Quantity of(long value) {
    return new Quantity(BigDecimal.valueOf(value), Notation.DECIMAL);
  }

  public BigDecimal value() {
    return value;
  }

  /** Another amount that prints in this one's notation. */
  public Quantity withValue(BigDecimal other) {
    return new Quantity(other, notation);
  }

  public Quantity plus(Quantity other) {
    return (isZero() ? other : this).withValue(value.add(other.value));
  }

  public Quantity minus(Quantity other) {
    return (isZero() ? other : this).withValue(value.subtract(other.value));
  }

  /** The smallest whole multiple of a positive step that is not below this amount. */
  public Quantity roundedUpTo(Quantity step) {
    return step.withValue(value.divide(step.value, 0, RoundingMode.CEILING).multiply(step.value));
  }

  public Quantity max(Quantity other) {
    return other.exceeds(this) ? other : this;
  }

  public Quantity min(Quantity other) {
    return exceeds(other) ? other : this;
  }

  public boolean exceeds(Quantity other) {
    return compareTo(other) > 0;
  }

  public boolean isZero() {
    return value.signum() == 0;
  }

  public int signum() {
    return value.signum();
  }

  @Override
  public int compareTo(Quantity other) {
    return value.compareTo(other.value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Quantity that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return value.hashCode();
  }

  /** The canonical text, which {@link #parseStored} reads back as the same value. */
  @Override
  public String toString() {
    return QuantityText.format(value, notation);
  }
}
