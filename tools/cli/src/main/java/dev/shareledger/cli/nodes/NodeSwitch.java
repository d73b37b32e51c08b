package dev.shareledger.cli.nodes;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What the verbs share that turn something on or off for each of some nodes. */
abstract class NodeSwitch extends Verb {
  @Parameters(arity = "1..*", paramLabel = "NODE", description = "The nodes.")
  List<String> names = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final String method;
  private final String action;

  NodeSwitch(Terminal terminal, String method, String action) {
    super(terminal);
    this.method = method;
    this.action = action;
  }

  /** What has become of the node, in words. */
  abstract String result(Json answer, boolean changed);

  @Override
  public Integer call() {
    command.expectRequests(names.size());
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, names.size() == 1);
    List<Response> responses = new ArrayList<>();
    int exitCode = forEach(names, name -> responses.add(send(client, NodeVerbs.nameIn(name))));
    // All are changed before any is waited for.
    int shown =
        forEach(
            responses,
            response -> {
              Json answer = settled(client, response.body());
              String label = NodeVerbs.label(answer.text("node"));
              printer.add(
                  answer,
                  label,
                  () ->
                      terminal.print(
                          label
                              + " "
                              + result(answer, !answer.text("result").equals("unchanged"))
                              + command.remark(response)));
            });
    printer.finish();
    return Exit.worst(exitCode, shown);
  }

  /** The answer as it stands once the verb has waited, if it does. */
  Json settled(Client client, Json answer) {
    return answer;
  }

  private Response send(Client client, String node) {
    Route route = Route.commands(server.cluster(terminal)).then("nodes", node, action);
    Response response = client.send(command.prepare(new Request(method, route, Map.of(), "")));
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about(NodeVerbs.label(node));
    }
    return response;
  }
}
