package dev.shareledger.cli.volumes;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;

/** Gives a volume's slot back. */
@Command(name = "detach", description = "Give back the slot of a volume that has been detached.")
public final class DetachCommand extends SlotVerb {
  public DetachCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  Request requestFor(Route route) {
    return Request.delete(route);
  }
}
