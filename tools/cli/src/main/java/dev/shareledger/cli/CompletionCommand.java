package dev.shareledger.cli;

import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Prints a completion script. One script serves both shells. */
@Command(
    name = "completion",
    description = "Print a completion script for bash or zsh.",
    footer = {"", "Example:", "  source <(shareledger completion bash)"})
final class CompletionCommand extends Verb {
  /** The shells that the script works in. */
  enum Shell {
    BASH,
    ZSH;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(paramLabel = "SHELL", description = "One of: ${COMPLETION-CANDIDATES}.")
  Shell shell = Shell.BASH;

  CompletionCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    String script = AutoComplete.bash("shareledger", Main.withEveryVerb(terminal));
    terminal
        .out()
        .append(script)
        .append("complete -F _complete_shareledger -o default ./shareledger\n");
    return Exit.OK;
  }
}
