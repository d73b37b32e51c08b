package dev.shareledger.cli.claims;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** A dry run, printed for people. Its exit code is that of the refusal if a claim does not fit. */
@Command(
    name = "explain",
    description = "Show where a claim or pod would go, or why it does not fit. Records nothing.",
    footer = {
      "",
      "A name alone, or pod/NAME, explains one that exists. Exits with 3 if any does not fit now.",
      "",
      "Examples:",
      "  shareledger explain -f examples/claims/too-large.yaml",
      "  shareledger explain -n ml --class gpu --count 4 --capacity memory=40Gi",
      "  shareledger explain training -n ml"
    })
public final class ExplainCommand extends Verb {
  @Mixin OrderOptions asked = new OrderOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private int verdicts = Exit.OK;

  public ExplainCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (output.format() == Format.NAME) {
      throw Failure.usage("explain has no -o name; its exit code says whether the claims fit");
    }
    asked.nameless = true;
    asked.check();
    String cluster = server.cluster(terminal);
    if (asked.nameOnly()) {
      show(
          output.printer(terminal, true),
          ofKept(server.connect(terminal), cluster, requireNonNull(asked.name)));
      return verdicts;
    }
    List<Order> orders =
        asked.orders(
            "explain",
            terminal,
            cluster,
            all -> Claims.among(all, terminal, Claims.KIND, Claims.TEMPLATE, Pods.KIND));
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, orders.size() == 1);
    int exitCode = forEach(orders, order -> show(printer, rehearse(client, order)));
    printer.finish();
    if (orders.size() > 1 && !output.format().isData()) {
      terminal.note("");
      terminal.note(
          "Each was tried alone. --together tries the claims of one namespace all at once.");
    }
    return Exit.worst(exitCode, verdicts);
  }

  private Verdict ofKept(Client client, String cluster, String word) {
    String namespace = Claims.namespaceOr(asked.namespace);
    Optional<String> pod = Pods.nameIn(word);
    if (pod.isPresent()) {
      asked.requireNoTermsOfClaims();
      return Verdict.of(
          "Pod " + namespace + "/" + pod.get(),
          List.of(client.get(Pods.route(cluster, namespace).then(pod.get()))));
    }
    String name = Claims.nameIn(word);
    Json claim = client.get(Claims.route(cluster, namespace).then(name));
    if (Claims.stateOf(claim).equals("Pending")) {
      // Nobody has asked for it yet, so only a dry run can tell.
      Map<String, Json> fields = claim.fields();
      fields.remove("status");
      Manifest again = new Manifest(name, Claims.KIND, namespace, name, Json.of(fields).toString());
      return rehearse(client, asked.of(cluster, again, object -> ""));
    }
    if (asked.haveTerms()) {
      throw Failure.error(
          "claim " + namespace + "/" + name + " is " + Claims.stateOf(claim) + " on its own terms",
          "Leave out --node, --priority, --ttl, --queue and --max-wait.");
    }
    return Verdict.of(namespace + "/" + name, List.of(claim));
  }

  private static Verdict rehearse(Client client, Order order) {
    Request real = order.request();
    Response response =
        client.send(
            new Request(
                real.method(), real.route().with("dryRun", true), real.headers(), real.body()));
    if (response.json().get("refusal").isObject()) {
      return Verdict.refused(order.title(), response.json());
    }
    if (!response.succeeded()) {
      throw response.failure(order.locate()).about(order.title());
    }
    return Verdict.of(order.title(), Order.claimsIn(response));
  }

  private void show(Printer printer, Verdict verdict) {
    verdicts = Exit.worst(verdicts, verdict.fits() ? Exit.OK : Exit.REFUSED);
    boolean first = printer.isEmpty();
    printer.add(
        verdict.toJson(),
        verdict.subject(),
        () -> {
          if (!first) {
            terminal.print("");
          }
          verdict.print(terminal);
        });
  }
}
