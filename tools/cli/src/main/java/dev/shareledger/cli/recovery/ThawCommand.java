package dev.shareledger.cli.recovery;

import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;

/** Ends a freeze. */
@Command(name = "thaw", description = "End the freeze of the cluster, or of one tenant.")
public final class ThawCommand extends Freezing {
  public ThawCommand(Terminal terminal) {
    super(terminal, "DELETE");
  }
}
