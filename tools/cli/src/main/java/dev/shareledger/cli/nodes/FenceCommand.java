package dev.shareledger.cli.nodes;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Terminal;
import picocli.CommandLine.Command;

/** Frees a node's shares on an operator's word. */
@Command(
    name = "fence",
    description = "Say that nothing runs on nodes: free their shares, and close them.",
    footer = {
      "",
      "Power the node off or cut it from its devices first. The ledger takes your word."
    })
public final class FenceCommand extends NodeSwitch {
  public FenceCommand(Terminal terminal) {
    super(terminal, "POST", "fence");
  }

  @Override
  String result(Json answer, boolean changed) {
    return changed
        ? "fenced; " + Cells.count(answer.get("freed").items().size(), "share") + " freed"
        : "was fenced already";
  }
}
