package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Allocates claims one by one, so that a refusal does not stop the next; or all or none. */
@Command(
    name = "allocate",
    description = "Allocate the claims in files, one from a template, or one described by flags.",
    footer = {
      "",
      "Examples:",
      "  shareledger allocate -f examples/claims/gpu-share.yaml",
      "  shareledger allocate scratch -n ml --class gpu --capacity memory=10Gi",
      "  shareledger allocate -n ml --template one-gpu --wait --max-wait 2h"
    })
public final class AllocateCommand extends Verb {
  @Mixin OrderOptions asked = new OrderOptions();

  @Option(
      names = "--wait",
      order = 36,
      description = "Queue it, and return once it is granted, has expired or is withdrawn.")
  boolean block;

  @Option(
      names = "--wait-ready",
      order = 37,
      description = "Return once drivers have enforced it. It queues only with --queue or --wait.")
  boolean ready;

  @Mixin WaitOptions patience = new WaitOptions();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final List<Json> awaited = new ArrayList<>();

  public AllocateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    patience.check(block || ready, command);
    asked.queue |= block;
    asked.check();
    String cluster = server.cluster(terminal);
    List<Order> orders = asked.orders("allocate", terminal, cluster, this::claimsAmong);
    int count = orders.stream().mapToInt(order -> Math.max(1, order.names().size())).sum();
    command.expectRequests(count);
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, count == 1);
    int exitCode = forEach(orders, order -> allocate(client, order, printer));
    // All are queued before any is waited for, so that none loses its place.
    Waits waits = new Waits(client, cluster, patience);
    int waited =
        forEach(
            awaited,
            claim ->
                add(
                    printer,
                    waits.until(
                        claim,
                        ready ? "it to be ready" : "its grant",
                        now -> !ready || Claims.isReady(now)),
                    ready ? "ready" : "allocated",
                    ""));
    printer.finish();
    return Exit.worst(exitCode, waited);
  }

  /** A template beside a claim is there to be applied, and is not asked for. */
  private List<Manifest> claimsAmong(List<Manifest> manifests) {
    boolean hasClaim = manifests.stream().anyMatch(each -> each.kind().equals(Claims.KIND));
    return hasClaim
        ? Claims.among(manifests, terminal, Claims.KIND)
        : Claims.among(manifests, terminal, Claims.KIND, Claims.TEMPLATE);
  }

  private void allocate(Client client, Order order, Printer printer) {
    Response response = client.send(command.prepare(order.request()));
    if (!response.succeeded()) {
      throw response
          .failure(order.locate())
          .about(order.names().size() == 1 ? Claims.label(order.names().get(0)) : order.title());
    }
    for (Json claim : Order.claimsIn(response)) {
      if (response.status() != 202 && ready) {
        terminal.note(
            Claims.labelOf(claim)
                + " allocated"
                + Claims.where(claim)
                + "; waiting for its driver");
        awaited.add(claim);
      } else if (response.status() != 202) {
        add(
            printer,
            claim,
            response.status() == 200 ? "already allocated" : "allocated",
            command.remark(response));
      } else if (block || ready) {
        terminal.note(
            Claims.labelOf(claim)
                + " "
                + Waits.standing(claim)
                + "; Ctrl-C leaves it in the queue");
        awaited.add(claim);
      } else {
        printer.add(
            claim, Claims.labelOf(claim), () -> showWaiting(claim, command.remark(response)));
      }
    }
  }

  private void showWaiting(Json claim, String remark) {
    terminal.print(Claims.labelOf(claim) + " " + Waits.standing(claim) + remark);
    String why = claim.text("status", "ledger", "refusal", "message");
    if (!why.isEmpty()) {
      terminal.print("  " + why);
    }
  }

  private void add(Printer printer, Json claim, String result, String remark) {
    String label = Claims.labelOf(claim);
    printer.add(
        claim,
        label,
        () -> {
          terminal.print(label + " " + result + Claims.where(claim) + Claims.until(claim) + remark);
          ShareTable.print(terminal, claim, output.isWide());
        });
  }
}
