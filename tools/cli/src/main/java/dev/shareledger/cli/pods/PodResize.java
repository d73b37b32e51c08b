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
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sends what changes one pod's sizes, follows it if asked to, and says what became of it. */
public final class PodResize {
  private static final int MAX_READS = 5;

  private final Terminal terminal;
  private final Client client;
  private final String cluster;
  private final CommandOptions command;
  private final OutputOptions output;
  private final @Nullable WaitOptions patience;

  /** With a null {@code patience} it does not wait. */
  public PodResize(
      Terminal terminal,
      ServerOptions server,
      CommandOptions command,
      OutputOptions output,
      @Nullable WaitOptions patience) {
    this.terminal = terminal;
    this.client = server.connect(terminal);
    this.cluster = server.cluster(terminal);
    this.command = command;
    this.output = output;
    this.patience = patience;
  }

  /** Which pod. With a UID, not a newer one of its name. */
  public record Subject(String namespace, String name, @Nullable String uid) {}

  private Route routeOf(Subject pod) {
    return Pods.route(cluster, pod.namespace()).then(pod.name());
  }

  /** Changes the amounts that are named, and leaves the others as they are at that moment. */
  public int set(Subject subject, List<String> sizes) {
    SizeChange change = new SizeChange(sizes);
    Route route = routeOf(subject).then("resize").with("uid", subject.uid());
    for (int reads = 1; ; reads++) {
      Json pod = client.get(routeOf(subject));
      Response response =
          client.send(
              command.prepareAt(
                  Request.post(route, change.over(pod)), pod.text("metadata", "resourceVersion")));
      // Each report of its node gives the pod a new version too.
      if (response.status() != 412 || command.hasIfMatch() || reads == MAX_READS) {
        return follow(subject, response);
      }
    }
  }

  /** Takes {@code rollback} or {@code approve}, each of which starts a resize. */
  public int start(Subject subject, String action) {
    return follow(subject, post(subject, action));
  }

  /** Takes {@code clear} or {@code reject}, and the words for having done it. */
  public int end(Subject subject, String action, String result) {
    Response response = post(subject, action);
    show(podIn(subject, response), result + command.remark(response), List.of());
    return Exit.OK;
  }

  private Response post(Subject subject, String action) {
    return client.send(
        command.prepare(
            Request.post(routeOf(subject).then("resize", action).with("uid", subject.uid()), "")));
  }

  private static Json podIn(Subject subject, Response response) {
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about("pod/" + subject.name());
    }
    return response.body();
  }

  private int follow(Subject subject, Response response) {
    ResizeStanding standing = new ResizeStanding(podIn(subject, response));
    if (command.isDryRun()) {
      return rehearsed(standing);
    }
    if (patience != null && standing.isUnderWay()) {
      terminal.note(Pods.labelOf(standing.pod()) + " " + standing.state().phrase + "; waiting");
      standing.details().forEach(line -> terminal.note("  " + line));
      standing = awaited(standing, patience);
    }
    if (standing.hasFailed()) {
      throw new Failure(
          Exit.REFUSED,
          Pods.labelOf(standing.pod()) + " " + standing.state().phrase,
          standing.details());
    }
    show(standing.pod(), standing.state().phrase + command.remark(response), standing.details());
    return Exit.OK;
  }

  private int rehearsed(ResizeStanding standing) {
    boolean fits = standing.ledger().get("fits").isTrue();
    List<String> details = new ArrayList<>(standing.details());
    if (standing.ledger().get("restarts").items().isEmpty()) {
      details.add("No container restarts.");
    }
    show(standing.pod(), (fits ? "fits" : "does not fit now") + " (dry run)", details);
    return fits ? Exit.OK : Exit.REFUSED;
  }

  private ResizeStanding awaited(ResizeStanding asked, WaitOptions limit) {
    // A proposal becomes a generation only when it is approved.
    long generation =
        generationOf(asked.pod())
            + (asked.state() == ResizeStanding.State.AWAITING_APPROVAL ? 1 : 0);
    Map<String, String> target = targetOf(asked.pod());
    return new ResizeStanding(
        Pods.until(
            client,
            cluster,
            limit,
            asked.pod(),
            "its resize",
            pod -> {
              ResizeStanding now = new ResizeStanding(pod);
              if (now.hasFailed() || targetOf(pod).equals(target)) {
                return !now.isUnderWay();
              }
              throw Failure.refused(
                  generationOf(pod) < generation && !now.isUnderWay()
                      ? "its resize was withdrawn"
                      : "a newer resize has replaced this one");
            }));
  }

  private static long generationOf(Json pod) {
    return pod.get("metadata", "generation").number();
  }

  /** The sizes that the pod is heading for, by container, with those that await approval. */
  private static Map<String, String> targetOf(Json pod) {
    Json proposal = pod.get("status", "ledger", "resize", "proposal");
    return PodTable.byContainer(
        proposal.isPresent()
            ? proposal
            : pod.get("spec").with("containers", Pods.containersOf(pod)));
  }

  private void show(Json pod, String result, List<String> details) {
    output
        .printer(terminal, true)
        .add(
            pod,
            Pods.labelOf(pod),
            () -> {
              terminal.print(Pods.labelOf(pod) + " " + result);
              details.forEach(line -> terminal.print("  " + line));
              PodTable.sizes(pod).print(terminal, "  ");
            });
  }
}
