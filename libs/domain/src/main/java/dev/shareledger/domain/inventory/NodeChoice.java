package dev.shareledger.domain.inventory;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one node is picked among those where a claim fits equally well. Prints as users write it. */
public enum NodeChoice {
  FIRST,
  PACK,
  SPREAD;

  /** Null if there is none of that name. */
  public static @Nullable NodeChoice named(String name) {
    return Stream.of(values())
        .filter(choice -> choice.toString().equals(name))
        .findAny()
        .orElse(null);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
