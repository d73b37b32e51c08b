package dev.shareledger.command.witness;

import java.util.Collection;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An origin ends in a random part and, if it has taken over from another, in {@code ~2} and so on.
 */
public final class Origins {
  private static final Pattern LATER = Pattern.compile("/[0-9a-f]{8}~([0-9]{1,9})$");

  private Origins() {}

  /** The random part keeps a ledger that is made again under its name from passing for the old. */
  public static String first(String base, String cluster) {
    return base + "/" + cluster + "/" + UUID.randomUUID().toString().substring(0, 8);
  }

  /** A new origin that outranks these. */
  public static String after(String base, String cluster, Collection<String> earlier) {
    return first(base, cluster)
        + "~"
        + (earlier.stream().mapToInt(Origins::rank).max().orElse(1) + 1);
  }

  public static int rank(String origin) {
    Matcher later = LATER.matcher(origin);
    return later.find() ? Integer.parseInt(later.group(1)) : 1;
  }
}
