package dev.shareledger.domain.device;

import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A typed attribute: one value, or a list of them. Two items match only if type and text are both
 * equal. The text is canonical: a decimal integer, {@code true} or {@code false}, or the string or
 * version as given.
 *
 * @param value null for a list
 * @param values empty for a single value
 */
public record Attribute(Type type, @Nullable String value, @Sparse List<String> values) {
  public Attribute {
    values = List.copyOf(values);
    if ((value == null) == values.isEmpty()) {
      throw new IllegalArgumentException("an attribute has either a value or a list of them");
    }
  }

  public Attribute(Type type, String value) {
    this(type, value, List.of());
  }

  public static Attribute listOf(Type type, List<String> values) {
    return new Attribute(type, null, values);
  }

  /** The list, or the single value as a list of one. */
  public List<String> items() {
    return value == null ? values : List.of(value);
  }

  /** Prints as the field that holds a single value in a ResourceSlice. */
  public enum Type {
    INT,
    BOOL,
    STRING,
    VERSION;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
