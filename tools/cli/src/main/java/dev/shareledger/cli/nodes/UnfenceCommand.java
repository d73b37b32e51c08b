package dev.shareledger.cli.nodes;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;

/** Opens a fenced node that has no driver to do so. */
@Command(
    name = "unfence",
    description = "Open fenced nodes that never had a driver.",
    footer = {"", "A node with a driver opens once that has confirmed that it is clean."})
public final class UnfenceCommand extends NodeSwitch {
  public UnfenceCommand(Terminal terminal) {
    super(terminal, "DELETE", "fence");
  }

  @Override
  String result(Json answer, boolean changed) {
    return changed ? "unfenced" : "was not fenced";
  }
}
