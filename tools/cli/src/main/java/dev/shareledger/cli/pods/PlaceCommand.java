package dev.shareledger.cli.pods;

import dev.shareledger.cli.claims.Claims;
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
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Places pods one by one, so that a refusal does not stop the next. */
@Command(
    name = "place",
    description = "Place the pods in files now, with their claims, or queue them.",
    footer = {"", "Example:", "  shareledger place -f examples/pods/web.yaml --wait-ready"})
public final class PlaceCommand extends Verb {
  @Mixin FileOptions files = new FileOptions();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "For pods that name none (default: default).")
  @Nullable String namespace;

  @Option(
      names = "--queue",
      order = 34,
      description = "If there is no room, keep the pod waiting for it. It may preempt.")
  boolean queue;

  @Option(names = "--wait", order = 36, description = "Queue it, and return once it is placed.")
  boolean block;

  @Option(
      names = "--wait-ready",
      order = 37,
      description = "Return once it is ready. It queues only with --queue or --wait.")
  boolean ready;

  @Mixin WaitOptions patience = new WaitOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final List<Json> awaited = new ArrayList<>();

  public PlaceCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (!files.isGiven()) {
      throw Failure.usage("place needs -f with a file, a folder or -");
    }
    patience.check(block || ready, command);
    List<Manifest> pods = Claims.among(files.read(terminal, namespace), terminal, Pods.KIND);
    command.expectRequests(pods.size());
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, pods.size() == 1);
    int exitCode = forEach(pods, pod -> place(client, pod, printer));
    // All are queued before any is waited for, as the pods of a gang must be.
    int waited =
        forEach(awaited, pod -> show(printer, await(client, pod), ready ? "ready" : "placed", ""));
    printer.finish();
    return Exit.worst(exitCode, waited);
  }

  private void place(Client client, Manifest manifest, Printer printer) {
    Route route =
        Pods.route(server.cluster(terminal), Claims.namespaceOf(manifest))
            .with("queue", (queue || block) ? true : null);
    Response response = client.send(command.prepare(Request.post(route, manifest.text())));
    if (!response.succeeded()) {
      throw response
          .failure(object -> manifest.origin())
          .about(
              manifest.name().isEmpty()
                  ? "the pod at " + manifest.origin()
                  : "pod/" + manifest.name());
    }
    Json pod = response.body();
    boolean waits = Pods.nodeOf(pod).isEmpty();
    if (ready || (block && waits)) {
      terminal.note(
          Pods.labelOf(pod)
              + (waits
                  ? " waiting; Ctrl-C leaves it in the queue"
                  : " placed on " + Pods.nodeOf(pod) + "; waiting for its node"));
      awaited.add(pod);
    } else {
      show(
          printer,
          pod,
          waits ? "waiting" : response.status() == 200 ? "already placed" : "placed",
          command.remark(response));
    }
  }

  private Json await(Client client, Json pod) {
    return Pods.until(
        client,
        server.cluster(terminal),
        patience,
        pod,
        ready ? "it to be ready" : "a node",
        now -> ready ? Pods.isReady(now) : !Pods.nodeOf(now).isEmpty());
  }

  private void show(Printer printer, Json pod, String result, String remark) {
    printer.add(
        pod,
        Pods.labelOf(pod),
        () -> {
          terminal.print(
              Pods.labelOf(pod)
                  + " "
                  + result
                  + (Pods.nodeOf(pod).isEmpty() ? "" : " on " + Pods.nodeOf(pod))
                  + remark);
          Json why = pod.get("status", "ledger", "refusal", "message");
          if (why.isPresent()) {
            terminal.print("  " + why.text());
          }
          if (Pods.nodeOf(pod).isEmpty()) {
            Nominations.linesOf(pod).forEach(line -> terminal.print("  " + line));
          }
        });
  }
}
