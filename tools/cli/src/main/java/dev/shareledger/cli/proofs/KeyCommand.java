package dev.shareledger.cli.proofs;

import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints verifier keys, for an auditor to pin. */
@Command(name = "key", description = "Print the key that checks the log's checkpoints.")
public final class KeyCommand extends Verb {
  @Option(names = "--all", description = "Every key that has signed for the cluster, oldest first.")
  boolean all;

  @Mixin ServerOptions server = new ServerOptions();

  public KeyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Remote.of(terminal, server).keys(all).forEach(key -> terminal.print(key.toString()));
    return Exit.OK;
  }
}
