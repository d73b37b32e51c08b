package dev.shareledger.cli.objects;

import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Creates a cluster. Everything inside one is made with {@code apply}. */
@Command(name = "create", description = "Create a cluster: create cluster NAME.")
public final class CreateCommand extends Verb {
  @Parameters(
      index = "0",
      paramLabel = "cluster",
      completionCandidates = Creatable.class,
      description = "The kind to create.")
  String kind = "";

  @Parameters(index = "1", paramLabel = "NAME", description = "The cluster's name.")
  String name = "";

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "authority (the default) decides; mirror records what Kubernetes decides.")
  @Nullable String mode;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public CreateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (Kind.named(kind) != Kind.CLUSTER) {
      throw Failure.usage("only a cluster can be created by name; use `apply -f` for the rest");
    }
    Request request = command.prepare(Request.put(Route.commands(name), Json.object("mode", mode)));
    Response response = server.connect(terminal).send(request);
    String result =
        (response.status() == 201 ? " created" : " unchanged") + command.remark(response);
    output
        .printer(terminal, true)
        .add(response.body(), "cluster/" + name, () -> terminal.print("cluster/" + name + result));
    return Exit.OK;
  }

  /** The word that completion offers. */
  static final class Creatable implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of(Kind.CLUSTER.singular).iterator();
    }
  }
}
