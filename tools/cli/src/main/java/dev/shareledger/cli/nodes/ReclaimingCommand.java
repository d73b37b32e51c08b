package dev.shareledger.cli.nodes;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Shows, halts or resumes the freeing of lost nodes' shares by self-stop. */
@Command(
    name = "reclaiming",
    description = "Show the lost nodes, or halt or resume the automatic freeing of their shares.")
public final class ReclaimingCommand extends Verb {
  /** What can be done to it. */
  enum Action {
    HALT,
    RESUME;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "ACTION",
      description = "One of: ${COMPLETION-CANDIDATES}.")
  @Nullable Action action;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public ReclaimingCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    String cluster = server.cluster(terminal);
    Route route = Route.commands(cluster).then("reclaiming");
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, true);
    if (action == null) {
      Json standing = client.get(route);
      printer.add(standing, "cluster/" + cluster, () -> show(standing));
      return Exit.OK;
    }
    boolean halt = action == Action.HALT;
    Response response =
        client.send(
            command.prepare(
                new Request(halt ? "PUT" : "DELETE", route.then("halt"), Map.of(), "")));
    boolean unchanged = response.body().text("result").equals("unchanged");
    String result =
        halt
            ? (unchanged ? "was halted already" : "halted")
            : (unchanged ? "was not halted" : "resumed");
    printer.add(
        response.body(),
        "cluster/" + cluster,
        () -> terminal.print("reclaiming " + result + command.remark(response)));
    return Exit.OK;
  }

  private void show(Json standing) {
    long lost = standing.get("lostNodes").number();
    String named =
        Cells.join(standing.get("lost"), Json::text)
            + (lost > standing.get("lost").items().size() ? ",..." : "");
    new Table()
        .field(
            "Reclaiming",
            standing.get("halted").isTrue()
                ? "halted since "
                    + Cells.time(standing.get("since"))
                    + ", until `shareledger reclaiming resume`"
                : "running")
        .field("Watched nodes", standing.text("watchedNodes"))
        .field("Lost nodes", lost + (lost == 0 ? "" : " (" + named + ")"))
        .field("Unknown shares", standing.text("unknownShares"))
        .print(terminal, "");
  }
}
