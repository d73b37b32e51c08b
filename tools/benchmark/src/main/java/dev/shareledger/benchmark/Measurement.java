package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Option;

/** What every benchmark has: figures as text or JSON, and faults that fail it. */
abstract class Measurement extends Verb {
  /** The values of {@code -o}. */
  enum Output {
    TEXT,
    JSON;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Output output = Output.TEXT;

  Measurement(Terminal terminal) {
    super(terminal);
  }

  static void requireCount(String flag, int value, int min, int max) {
    if (value < min || value > max) {
      throw Failure.usage(flag + " must be from " + min + " to " + max + ", not " + value);
    }
  }

  /** Prints the figures, and what verification has found wrong. Returns the exit code. */
  int report(Json json, Table table, List<String> faults) {
    if (output == Output.JSON) {
      Format.JSON.print(terminal, json);
    } else {
      table.print(terminal, "");
    }
    faults.forEach(fault -> terminal.note("error: " + fault));
    return faults.isEmpty() ? Exit.OK : Exit.ERROR;
  }
}
