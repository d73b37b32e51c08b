package dev.shareledger.benchmark;

import dev.shareledger.cli.shell.Program;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine;

/** The entry point of {@code shareledger bench}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(run(Terminal.system(), args));
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    return Program.run(new CommandLine(new BenchCommand(terminal)), terminal, args);
  }
}
