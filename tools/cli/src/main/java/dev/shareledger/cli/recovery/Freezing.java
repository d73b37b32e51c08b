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
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code freeze} and {@code thaw} share. */
abstract class Freezing extends Verb {
  @Option(
      names = {"-n", "--namespace", "--tenant"},
      paramLabel = "NS",
      description = "One tenant (default: the whole cluster).")
  @Nullable String namespace;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final String method;

  Freezing(Terminal terminal, String method) {
    super(terminal);
    this.method = method;
  }

  @Override
  public Integer call() {
    String cluster = server.cluster(terminal);
    Route scope =
        namespace == null
            ? Route.commands(cluster)
            : Route.commands(cluster).then("namespaces", namespace);
    Response response =
        server
            .connect(terminal)
            .send(command.prepare(new Request(method, scope.then("freeze"), Map.of(), "")));
    Json change = response.body();
    String name = namespace == null ? "cluster/" + cluster : "namespace/" + namespace;
    String result = change.text("result");
    String words =
        !result.equals("unchanged")
            ? result
            : change.get("frozen").isTrue() ? "was frozen already" : "was not frozen";
    output
        .printer(terminal, true)
        .add(change, name, () -> terminal.print(name + " " + words + command.remark(response)));
    return Exit.OK;
  }
}
