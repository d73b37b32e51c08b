package dev.shareledger.mirror;

import dev.shareledger.cli.shell.Program;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine;

/** The entry point of {@code shareledger mirror}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // What matters of the client's log, the mirror says in its own words.
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    System.exit(run(Terminal.system(), args));
  }

  /** Runs one command line and returns its exit code. */
  public static int run(Terminal terminal, String... args) {
    return Program.run(new CommandLine(new MirrorVerb(terminal)), terminal, args);
  }
}
