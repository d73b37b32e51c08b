package dev.shareledger.domain.value;

import java.util.Locale;

/** Spells a constant as events and routes do: {@code NEVER_USED} is {@code NeverUsed}. */
public final class Titled {
  private Titled() {}

  public static String of(Enum<?> constant) {
    StringBuilder title = new StringBuilder();
    for (String word : constant.name().split("_")) {
      title.append(word.charAt(0)).append(word.substring(1).toLowerCase(Locale.ROOT));
    }
    return title.toString();
  }
}
