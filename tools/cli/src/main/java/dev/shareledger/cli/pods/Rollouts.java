package dev.shareledger.cli.pods;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends what concerns one namespace's rollouts, follows one if asked to, and shows how it stands.
 */
public final class Rollouts {
  private static final Set<String> OVER = Set.of("Succeeded", "RolledBack", "Aborted", "Failed");

  private final Terminal terminal;
  private final Client client;
  private final Route route;
  private final OutputOptions output;
  private final @Nullable WaitOptions patience;
  private String lastSaid = "";

  /** With a null {@code patience} it does not wait. */
  Rollouts(
      Terminal terminal,
      ServerOptions server,
      String namespace,
      OutputOptions output,
      @Nullable WaitOptions patience) {
    this.terminal = terminal;
    this.client = server.connect(terminal);
    this.route = Route.commands(server.cluster(terminal)).then("namespaces", namespace, "rollouts");
    this.output = output;
    this.patience = patience;
  }

  /** The name in a word, which may also be what {@code -o name} prints. */
  static String nameIn(String word) {
    return word.replaceFirst("^rollouts?/", "");
  }

  /** Such as {@code 1 Resized, 2 Waiting}. */
  private static String tally(Json rollout) {
    return rollout.get("counts").fields().entrySet().stream()
        .map(count -> count.getValue().text() + " " + count.getKey())
        .collect(Collectors.joining(", "));
  }

  /** A row for each of its pods. */
  public static Table members(Json rollout) {
    Table table = new Table().row("POD", "BATCH", "STATE", "MESSAGE");
    rollout
        .get("pods")
        .items()
        .forEach(
            pod ->
                table.row(
                    pod.text("name"), pod.text("batch"), pod.text("state"), pod.text("message")));
    return table;
  }

  Route route() {
    return route;
  }

  /** {@code hoped} is the state in which a wait for it ends well. */
  int send(CommandOptions command, Request request, String subject, String hoped) {
    Response response = client.send(command.prepare(request));
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about(subject);
    }
    return show(response.body(), command.remark(response), hoped);
  }

  int status(String name) {
    return show(client.get(route.then(name)), "", "Succeeded");
  }

  private int show(Json first, String remark, String hoped) {
    Json rollout =
        patience == null ? first : patience.until(labelOf(first) + " to end", () -> ended(first));
    output
        .printer(terminal, true)
        .add(
            rollout,
            labelOf(rollout),
            () -> {
              terminal.print(standing(rollout) + remark);
              if (rollout.get("message").isPresent()) {
                terminal.print("  " + rollout.text("message"));
              }
              members(rollout).print(terminal, "  ");
            });
    return patience == null || rollout.text("state").equals(hoped) ? Exit.OK : Exit.REFUSED;
  }

  private Optional<Json> ended(Json first) {
    Response response = client.send(Request.get(route.then(first.text("name"))));
    if (response.status() == 404 || !response.body().text("uid").equals(first.text("uid"))) {
      throw Failure.refused(labelOf(first) + " was deleted");
    }
    Json now = response.body();
    if (OVER.contains(now.text("state"))) {
      return Optional.of(now);
    }
    if (!standing(now).equals(lastSaid)) {
      lastSaid = standing(now);
      terminal.note(lastSaid);
    }
    return Optional.empty();
  }

  private static String labelOf(Json rollout) {
    return "rollout/" + rollout.text("name");
  }

  private static String standing(Json rollout) {
    return labelOf(rollout) + " " + rollout.text("state") + ": " + tally(rollout);
  }
}
