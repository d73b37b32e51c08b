package dev.shareledger.cli.shell;

import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs a picocli command with this project's parsing rules, error texts and exit codes. */
public final class Program {
  private static final char REPLACEMENT_CHARACTER = 0xfffd;

  private Program() {}

  /** Call it once the subcommands are added: picocli applies settings only to those it has. */
  public static int run(CommandLine command, Terminal terminal, String... args) {
    for (String arg : args) {
      // Java has already replaced what it could not decode, and the log would keep that for good.
      if (arg.indexOf(REPLACEMENT_CHARACTER) >= 0) {
        return terminal.report(
            Failure.usage(
                "the argument \"" + arg + "\" is not text in this locale",
                "Choose a UTF-8 one, for example with LC_ALL=C.UTF-8."));
      }
    }
    int exitCode =
        command
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setExpandAtFiles(false)
            .setOverwrittenOptionsAllowed(true)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((e, given) -> terminal.report(misuse(e)))
            .setExecutionExceptionHandler((e, verb, parsed) -> terminal.report(expected(e)))
            .execute(args);
    // A full disk must not pass for a complete answer.
    return terminal.out().checkError() && exitCode == Exit.OK ? Exit.ERROR : exitCode;
  }

  private static Failure misuse(ParameterException e) {
    Failure failure = Failure.usage(String.valueOf(e.getMessage()));
    if (e instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      String nearest = unmatched.getSuggestions().get(0);
      failure = failure.withDetail("Did you mean " + nearest + "?");
    }
    String name = e.getCommandLine().getCommandSpec().qualifiedName();
    return failure.withDetail("See `" + name + " --help`.");
  }

  /** Anything else is a bug, and keeps its stack trace. */
  private static Failure expected(Exception e) throws Exception {
    if (e instanceof Failure failure) {
      return failure;
    }
    if (e instanceof UncheckedIOException || e instanceof IOException) {
      return Failure.error(String.valueOf(e.getMessage()));
    }
    throw e;
  }
}
