package dev.shareledger.cli.nodes;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Frees shares that no driver has let go of. One that is already free is no error. */
@Command(
    name = "force-release",
    description = "Free shares without their driver's word, and end their claims. Needs --reason.",
    footer = {"", "If a driver still enforces the share, its device can be overcommitted."})
public final class ForceReleaseCommand extends Verb {
  @Parameters(arity = "1..*", paramLabel = "SHARE", description = "The ShareIDs.")
  List<String> ids = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public ForceReleaseCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (!command.hasReason()) {
      throw Failure.usage(
          "force-release needs --reason, since a driver may still be enforcing the share");
    }
    command.expectRequests(ids.size());
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, ids.size() == 1);
    int exitCode = forEach(ids, id -> release(client, id.replaceFirst("^shares?/", ""), printer));
    printer.finish();
    return exitCode;
  }

  private void release(Client client, String id, Printer printer) {
    Route route = Route.commands(server.cluster(terminal)).then("shares", id, "release");
    Response response = client.send(command.prepare(Request.post(route, "")));
    String label = "share/" + id;
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about(label);
    }
    String result =
        response.body().text("result").equals("unchanged")
            ? " is not charged, so nothing was released"
            : " released by force";
    printer.add(
        response.body(), label, () -> terminal.print(label + result + command.remark(response)));
  }
}
