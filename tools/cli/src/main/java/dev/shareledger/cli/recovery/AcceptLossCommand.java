package dev.shareledger.cli.recovery;

import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives an operator's word that a log may go on without its lost events. */
@Command(
    name = "accept-loss",
    description = "Go on without lost events, under a new origin. Needs --reason.")
public final class AcceptLossCommand extends Verb {
  @Option(
      names = "--keep",
      required = true,
      paramLabel = "SIZE",
      description = "The events that the log still has, as `recovery` shows.")
  long keep;

  @Option(
      names = "--freeze",
      description = "Freeze the cluster too, since drivers may still hold the lost grants.")
  boolean freeze;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public AcceptLossCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    String cluster = server.cluster(terminal);
    Route route =
        Route.commands(cluster)
            .then("recovery", "accept-loss")
            .with("keep", keep)
            .with("freeze", freeze ? "true" : null);
    Response response = server.connect(terminal).send(command.prepare(Request.post(route, "")));
    Json result = response.body();
    String name = "cluster/" + cluster;
    String origin = result.get("origin").isPresent() ? " under " + result.text("origin") : "";
    String repeat =
        result.text("result").equals("unchanged") ? " (accepted before)" : command.remark(response);
    output
        .printer(terminal, true)
        .add(
            result,
            name,
            () -> terminal.print(name + " goes on after " + keep + " events" + origin + repeat));
    return Exit.OK;
  }
}
