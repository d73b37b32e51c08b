package dev.shareledger.cli.recovery;

import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;

/** Stops new grants. */
@Command(name = "freeze", description = "Grant nothing new in the cluster, or to one tenant.")
public final class FreezeCommand extends Freezing {
  public FreezeCommand(Terminal terminal) {
    super(terminal, "PUT");
  }
}
