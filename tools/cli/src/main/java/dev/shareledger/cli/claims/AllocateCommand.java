package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.FileOptions;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Allocates claims one by one; a refusal of one does not stop the next. */
@Command(
    name = "allocate",
    description = "Allocate the claims in files, or one described by flags.",
    footer = {
      "",
      "Examples:",
      "  shareledger allocate -f examples/claims/gpu-share.yaml",
      "  shareledger allocate scratch -n ml --class gpu --capacity memory=10Gi"
    })
public final class AllocateCommand extends Verb {
  @Parameters(arity = "0..1", paramLabel = "NAME", description = "The claim's name, without -f.")
  @Nullable String name;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "For claims that name none (default: default).")
  @Nullable String namespace;

  @Option(names = "--node", paramLabel = "NAME", description = "Allocate on this node only.")
  @Nullable String node;

  @Mixin FileOptions files = new FileOptions();
  @Mixin ClaimFlags flags = new ClaimFlags();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public AllocateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    List<Manifest> claims = claims();
    command.expectRequests(claims.size());
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, claims.size() == 1);
    int exitCode = forEach(claims, claim -> allocate(client, claim, printer));
    printer.finish();
    return exitCode;
  }

  private List<Manifest> claims() {
    if (files.isGiven() && name == null && !flags.areGiven()) {
      return Claims.among(files.read(terminal, namespace), terminal);
    }
    if (!files.isGiven() && name != null) {
      return List.of(flags.toManifest(Claims.namespaceOr(namespace), name));
    }
    throw Failure.usage("allocate needs either -f, or a name with --class");
  }

  private void allocate(Client client, Manifest claim, Printer printer) {
    Route route =
        Claims.route(server.cluster(terminal), Claims.namespaceOf(claim)).with("node", node);
    Response response = client.send(command.prepare(Request.post(route, claim.text())));
    if (!response.succeeded()) {
      throw response
          .failure(object -> files.isGiven() ? claim.origin() : "")
          .about(Claims.label(claim.name()));
    }
    Json allocated = response.body();
    String label = Claims.label(allocated.text("metadata", "name"));
    printer.add(allocated, label, () -> show(label, response));
  }

  private void show(String label, Response response) {
    String where = response.json().text("status", "ledger", "node");
    terminal.print(
        label
            + (response.status() == 200 ? " already allocated" : " allocated")
            + (where.isEmpty() ? "" : " on " + where)
            + command.remark(response));
    Claims.shares(response.json(), output.isWide()).print(terminal, "  ");
  }
}
