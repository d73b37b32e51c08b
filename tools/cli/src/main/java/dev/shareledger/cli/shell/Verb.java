package dev.shareledger.cli.shell;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A subcommand. It returns its exit code, or throws a {@link Failure}. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
public abstract class Verb implements Callable<Integer> {
  protected final Terminal terminal;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  protected Verb(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Acts on each item although an earlier one failed, unless the server has gone. */
  protected <T> int forEach(List<T> items, Consumer<T> action) {
    int exitCode = Exit.OK;
    for (T item : items) {
      try {
        action.accept(item);
      } catch (Failure failure) {
        exitCode = Exit.worst(exitCode, terminal.report(failure));
        if (exitCode == Exit.UNAVAILABLE) {
          break;
        }
      }
    }
    return exitCode;
  }
}
