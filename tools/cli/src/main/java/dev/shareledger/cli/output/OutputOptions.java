package dev.shareledger.cli.output;

import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Option;

/** The {@code -o} flag. */
public final class OutputOptions {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      order = 40,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Format format = Format.TABLE;

  public Format format() {
    return format;
  }

  public boolean isWide() {
    return format == Format.WIDE;
  }

  /** Whether it is a table for people, wide or not. */
  public boolean isTable() {
    return format == Format.TABLE || isWide();
  }

  public Printer printer(Terminal terminal, boolean single) {
    return new Printer(terminal, format, single);
  }
}
