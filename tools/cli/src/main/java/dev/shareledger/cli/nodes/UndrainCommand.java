package dev.shareledger.cli.nodes;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;

/** Ends a drain. */
@Command(name = "undrain", description = "Open drained nodes again.")
public final class UndrainCommand extends NodeSwitch {
  public UndrainCommand(Terminal terminal) {
    super(terminal, "DELETE", "drain");
  }

  @Override
  String result(Json answer, boolean changed) {
    return changed ? "undrained" : "was not drained";
  }
}
