package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.FileOptions;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Releases or withdraws claims. One that is already gone is no error, so a release can be repeated.
 */
@Command(name = "release", description = "Release claims, or withdraw those that hold nothing yet.")
public final class ReleaseCommand extends Verb {
  private record Claim(String namespace, String name) {}

  @Parameters(arity = "0..*", paramLabel = "NAME", description = "The claims, without -f.")
  List<String> names = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Their namespace (default: default).")
  @Nullable String namespace;

  @Option(
      names = "--uid",
      paramLabel = "UID",
      description = "Only the claim with this UID, not a newer one of its name.")
  @Nullable String uid;

  @Option(
      names = "--together",
      order = 31,
      description = "All of the claims, of one namespace, or none.")
  boolean together;

  @Option(names = "--wait", order = 38, description = "Return once their drivers have let go.")
  boolean block;

  @Mixin WaitOptions patience = new WaitOptions();
  @Mixin FileOptions files = new FileOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final List<Json> awaited = new ArrayList<>();

  public ReleaseCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (files.isGiven() == !names.isEmpty()) {
      throw Failure.usage("release needs either the names of claims, or -f");
    }
    List<Claim> claims =
        files.isGiven()
            ? Claims.among(files.read(terminal, namespace), terminal, Claims.KIND).stream()
                .map(ReleaseCommand::fromFile)
                .toList()
            : names.stream().map(this::fromWord).toList();
    if (uid != null && claims.size() > 1) {
      throw Failure.usage("--uid names one claim, but there are several");
    }
    if (together && claims.stream().map(Claim::namespace).distinct().count() != 1) {
      throw Failure.usage("--together takes the claims of one namespace");
    }
    command.expectRequests(claims.size());
    patience.check(block, command);
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, claims.size() == 1);
    int exitCode =
        together
            ? forEach(List.of(claims), all -> releaseTogether(client, all, printer))
            : forEach(claims, claim -> release(client, claim, printer));
    Waits waits = new Waits(client, server.cluster(terminal), patience);
    int waited =
        forEach(
            awaited,
            answer -> {
              waits.untilFree(answer);
              show(printer, answer.text("name"), answer.with("result", "released"), "");
            });
    printer.finish();
    return Exit.worst(exitCode, waited);
  }

  private static Claim fromFile(Manifest manifest) {
    if (manifest.name().isEmpty()) {
      throw Failure.error(manifest.origin() + ": the claim has no metadata.name");
    }
    return new Claim(Claims.namespaceOf(manifest), manifest.name());
  }

  private Claim fromWord(String word) {
    return new Claim(Claims.namespaceOr(namespace), Claims.nameIn(word));
  }

  private void release(Client client, Claim claim, Printer printer) {
    Route route =
        Claims.route(server.cluster(terminal), claim.namespace())
            .then(claim.name())
            .with("uid", uid);
    Response response = client.send(command.prepare(Request.delete(route)));
    String label = Claims.label(claim.name());
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about(label);
    }
    take(claim.name(), response.body(), response, printer);
  }

  private void releaseTogether(Client client, List<Claim> claims, Printer printer) {
    Route route =
        Route.commands(server.cluster(terminal))
            .then("namespaces", claims.get(0).namespace(), "release");
    List<Json> named =
        claims.stream()
            .distinct()
            .map(claim -> Json.object("name", claim.name(), "uid", uid))
            .toList();
    Response response =
        client.send(command.prepare(Request.post(route, Json.object("claims", named))));
    Json body = response.body();
    // An answer that was made again from the log is that of one claim if only one was there.
    (body.get("items").isPresent() ? body.get("items").items() : List.of(body))
        .forEach(answer -> take(answer.text("name"), answer, response, printer));
  }

  private void take(String name, Json answer, Response response, Printer printer) {
    if (block && answer.text("result").equals("releasing")) {
      terminal.note(Claims.label(name) + " " + Claims.releaseResult(answer));
      awaited.add(answer);
    } else {
      show(printer, name, answer, command.remark(response));
    }
  }

  private void show(Printer printer, String name, Json answer, String remark) {
    String label = Claims.label(name);
    String shares = output.isWide() ? " " + Cells.join(answer.get("shares"), Json::text) : "";
    String line = (label + " " + Claims.releaseResult(answer) + shares).strip() + remark;
    printer.add(answer, label, () -> terminal.print(line));
  }
}
