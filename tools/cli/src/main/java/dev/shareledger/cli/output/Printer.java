package dev.shareledger.cli.output;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.json.YamlText;
import dev.shareledger.cli.shell.Terminal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Prints a verb's results as {@code -o} asks. Lists are written as their items arrive, so a long
 * history needs no memory.
 */
public final class Printer {
  private final Terminal terminal;
  private final Format format;
  private final boolean single;

  /** JSON needs to know whether a comma follows, so it runs one item behind. */
  private @Nullable Json held;

  private long count;

  /** {@code single} prints the one result bare, where several are wrapped in a {@code List}. */
  public Printer(Terminal terminal, Format format, boolean single) {
    this.terminal = terminal;
    this.format = format;
    this.single = single;
  }

  /** Prints the item or its name, or lets {@code forPeople} show it. */
  public void add(Json item, String name, Runnable forPeople) {
    if (format == Format.NAME) {
      terminal.print(name);
    } else if (!format.isData()) {
      forPeople.run();
    } else if (single) {
      format.print(terminal, item);
    } else {
      addToList(item);
    }
    count++;
  }

  private void addToList(Json item) {
    if (count == 0) {
      open("");
    }
    if (format == Format.YAML) {
      YamlText.write(Json.of(List.of(item)), "", terminal::print);
      return;
    }
    if (held != null) {
      JsonText.write(held, "    ", ",", terminal::print);
    }
    held = item;
  }

  /** Ends the list. {@code whenEmpty} goes to stderr if people would otherwise see nothing. */
  public void finish(String whenEmpty) {
    if (format.isData() && !single) {
      close();
    } else if (count == 0 && format != Format.NAME && !whenEmpty.isEmpty()) {
      terminal.note(whenEmpty);
    }
  }

  public void finish() {
    finish("");
  }

  public boolean isEmpty() {
    return count == 0;
  }

  private void open(String yamlItems) {
    List<String> lines =
        format == Format.JSON
            ? List.of("{", "  \"apiVersion\": \"v1\",", "  \"kind\": \"List\",", "  \"items\": [")
            : List.of("apiVersion: v1", "kind: List", "items:" + yamlItems);
    lines.forEach(terminal::print);
  }

  private void close() {
    if (count == 0) {
      open(" []");
    }
    if (held != null) {
      JsonText.write(held, "    ", "", terminal::print);
    }
    if (format == Format.JSON) {
      terminal.print("  ]");
      terminal.print("}");
    }
  }
}
