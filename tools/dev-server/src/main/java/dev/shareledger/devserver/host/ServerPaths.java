package dev.shareledger.devserver.host;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Paths that the servers can be given: pg_ctl puts them in a shell line, and Kafka in a list. */
public final class ServerPaths {
  private static final Pattern SPECIAL = Pattern.compile("[\"$`\\\\,\\p{Cntrl}]");

  private ServerPaths() {}

  /** Returns the path, or refuses it with the advice given. */
  public static Path require(Path path, String advice) {
    String text = path.toAbsolutePath().normalize().toString();
    Matcher special = SPECIAL.matcher(text);
    if (special.find()) {
      String message = "PostgreSQL and Kafka cannot use a path with '%s' in it, as in %s; %s.";
      throw new CannotStartException(
          message.formatted(special.group(), text, advice).replaceAll("\\p{Cntrl}", "?"));
    }
    return path;
  }
}
