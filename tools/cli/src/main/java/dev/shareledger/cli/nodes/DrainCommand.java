package dev.shareledger.cli.nodes;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Closes nodes and ends their allocations. */
@Command(name = "drain", description = "Close nodes, and end every allocation on them.")
public final class DrainCommand extends NodeSwitch {
  @Option(
      names = "--wait",
      order = 38,
      description = "Return once their drivers have let go of every share.")
  boolean block;

  @Mixin WaitOptions patience = new WaitOptions();

  public DrainCommand(Terminal terminal) {
    super(terminal, "POST", "drain");
  }

  @Override
  public Integer call() {
    patience.check(block, command);
    return super.call();
  }

  @Override
  String result(Json answer, boolean changed) {
    long left = answer.get("shares").number();
    return left == 0
        ? "drained"
        : "draining: " + Cells.count(left, "share") + " left for its drivers to remove";
  }

  @Override
  Json settled(Client client, Json answer) {
    if (!block || answer.get("shares").number() == 0) {
      return answer;
    }
    String label = NodeVerbs.label(answer.text("node"));
    terminal.note(label + " " + result(answer, true));
    Route route = NodeVerbs.lookAtAssignments(server.cluster(terminal), answer.text("node"));
    patience.until(
        "the drivers of " + label,
        () -> {
          Json list = client.get(route);
          if (!list.get("drained").isTrue()) {
            throw Failure.refused(label + ": it was undrained meanwhile");
          }
          return Optional.of(list).filter(each -> each.get("shares").items().isEmpty());
        });
    return answer.with("shares", 0);
  }
}
