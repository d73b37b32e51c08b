package dev.shareledger.cli.output;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.json.YamlText;
import dev.shareledger.cli.shell.Terminal;
import java.util.Locale;

/** The values of {@code -o}. */
public enum Format {
  TABLE,
  WIDE,
  NAME,
  JSON,
  YAML;

  /** Whether this prints the server's objects whole. */
  public boolean isData() {
    return this == JSON || this == YAML;
  }

  /** Prints one object as JSON or YAML. */
  public void print(Terminal terminal, Json object) {
    if (this == JSON) {
      JsonText.write(object, "", "", terminal::print);
    } else {
      YamlText.write(object, "", terminal::print);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
