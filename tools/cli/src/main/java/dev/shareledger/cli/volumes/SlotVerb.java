package dev.shareledger.cli.volumes;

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
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A verb about one volume on one node. */
abstract class SlotVerb extends Verb {
  @Parameters(
      index = "0",
      paramLabel = "VOLUME",
      description = "A PersistentVolume's name, or a handle.")
  String volume = "";

  @Option(names = "--node", required = true, paramLabel = "NAME", description = "The node.")
  String node = "";

  @Option(
      names = "--driver",
      required = true,
      paramLabel = "NAME",
      description = "The storage driver.")
  String driver = "";

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  SlotVerb(Terminal terminal) {
    super(terminal);
  }

  /** Takes the attachment's route. */
  abstract Request requestFor(Route route);

  @Override
  public Integer call() {
    Response response =
        server
            .connect(terminal)
            .send(
                command.prepare(
                    requestFor(
                        Route.commands(server.cluster(terminal))
                            .then("nodes", node, "attachments", driver, volume))));
    Json answer = response.body();
    String slot =
        switch (answer.text("slot")) {
          case "Granted" -> " has a slot on ";
          case "Confirmed" -> " is attached to ";
          default -> " has no slot on ";
        };
    output
        .printer(terminal, true)
        .add(
            answer,
            "volume/" + volume,
            () ->
                terminal.print(
                    "volume/"
                        + volume
                        + slot
                        + node
                        + ": "
                        + VolumeWords.slots(answer)
                        + command.remark(response)));
    return Exit.OK;
  }
}
