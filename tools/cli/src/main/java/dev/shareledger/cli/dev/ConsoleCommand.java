package dev.shareledger.cli.dev;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints where the console is, with a way in if the server has one-time links. */
@Command(
    name = "console",
    description = "Print a link to the web console. A dev server's signs you in, once.")
public final class ConsoleCommand extends Verb {
  @Mixin ServerOptions server = new ServerOptions();

  public ConsoleCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    terminal.print(
        link(
            server.connect(terminal),
            server.namesCluster(terminal) ? server.cluster(terminal) : null));
    return Exit.OK;
  }

  /** It signs in with the client's own token. */
  public static String link(Client client, @Nullable String cluster) {
    Response response =
        client.send(
            Request.post(
                new Route("/console/-/links", "").with("cluster", cluster), Json.object()));
    return client.endpoint() + (response.status() == 404 ? "/" : response.body().text("path"));
  }
}
