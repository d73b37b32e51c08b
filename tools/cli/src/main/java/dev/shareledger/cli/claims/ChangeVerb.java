package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the verbs share that change one allocated claim. */
abstract class ChangeVerb extends Verb {
  @Parameters(paramLabel = "NAME", description = "The claim; for resize, also pod/NAME.")
  String name = "";

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Its namespace (default: default).")
  @Nullable String namespace;

  @Option(
      names = "--uid",
      paramLabel = "UID",
      description = "Only the claim with this UID, not a newer one of its name.")
  @Nullable String uid;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  ChangeVerb(Terminal terminal) {
    super(terminal);
  }

  Route route(String action) {
    return Claims.route(server.cluster(terminal), Claims.namespaceOr(namespace))
        .then(Claims.nameIn(name), action)
        .with("uid", uid);
  }

  String label() {
    return Claims.label(Claims.nameIn(name));
  }

  /** Returns only an answer that has succeeded. */
  Response send(Request request, String... adviceIfNoFit) {
    Response response = server.connect(terminal).send(command.prepare(request));
    if (response.succeeded()) {
      return response;
    }
    Failure failure = response.failure(UnaryOperator.identity()).about(label());
    for (String advice :
        response.json().text("reason").equals("NoFit") ? adviceIfNoFit : new String[0]) {
      failure = failure.withDetail(advice);
    }
    throw failure;
  }

  Waits waits(WaitOptions patience) {
    return new Waits(server.connect(terminal), server.cluster(terminal), patience);
  }

  int show(Json claim, String result) {
    output
        .printer(terminal, true)
        .add(
            claim,
            label(),
            () -> {
              terminal.print(label() + " " + result);
              ShareTable.print(terminal, claim, output.isWide());
            });
    return Exit.OK;
  }
}
