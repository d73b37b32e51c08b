package dev.shareledger.audit.console.operations;

import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.problem.Problem;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What can be done from the console. Each is one request to a public route. */
public enum Action {
  REBUILD(
      "Rebuild",
      "Rebuild the view",
      "A new copy is made from the log, and takes over once it has caught up. Queries go on meanwhile.",
      "POST /v1/ops projections {name} rebuild"),
  COMPARE(
      "Compare",
      "Compare the view",
      "A copy is made from the log and compared with the live view, which stays as it is.",
      "POST /v1/ops projections {name} compare"),
  CANCEL(
      "Cancel",
      "Cancel the job",
      "What it has made so far is dropped.",
      "POST /v1/ops jobs {name} cancel"),
  FENCE(
      "Fence",
      "Fence the node",
      "All that it holds is freed and can be granted again. Be sure that it is powered off: if it still runs, its devices will be used twice.",
      "POST /v1 nodes {name} fence"),
  RECLAIM(
      "Resume freeing",
      "Resume freeing the shares of lost nodes",
      "Shares whose drivers promise to stop by themselves are freed again when their time has passed.",
      "DELETE /v1 reclaiming halt"),
  APPROVE(
      "Approve",
      "Approve the resize of",
      "It goes ahead at once, if its node has room.",
      "POST /v1 namespaces {tenant} pods {name} resize approve"),
  REJECT(
      "Reject",
      "Reject the resize of",
      "The pod keeps its size.",
      "POST /v1 namespaces {tenant} pods {name} resize reject"),
  RELEASE(
      "Approve",
      "Approve the rollout",
      "Its pods are resized in turn, the canaries first.",
      "POST /v1 namespaces {tenant} rollouts {name} approve"),
  PAUSE(
      "Pause",
      "Pause the rollout",
      "No further pod is resized until it is resumed.",
      "POST /v1 namespaces {tenant} rollouts {name} pause"),
  RESUME(
      "Resume",
      "Resume the rollout",
      "It goes on with its next batch.",
      "POST /v1 namespaces {tenant} rollouts {name} resume"),
  ABORT(
      "Abort",
      "Abort the rollout",
      "No further pod is resized.",
      "POST /v1 namespaces {tenant} rollouts {name} abort");

  private final String button;
  private final String title;
  private final String effect;
  private final String request;

  Action(String button, String title, String effect, String request) {
    this.button = button;
    this.title = title;
    this.effect = effect;
    this.request = request;
  }

  static Action named(String word) {
    return Stream.of(values())
        .filter(action -> action.word().equals(word))
        .findAny()
        .orElseThrow(() -> Problem.invalid("action", Problem.quoted(word) + " is not an action"));
  }

  public static List<Action> forRollout(String state) {
    return switch (state) {
      case "AwaitingApproval" -> List.of(RELEASE, ABORT);
      case "Running" -> List.of(PAUSE, ABORT);
      case "Paused" -> List.of(RESUME, ABORT);
      default -> List.of();
    };
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String button() {
    return button;
  }

  public String title() {
    return title;
  }

  public String effect() {
    return effect;
  }

  public boolean isOpenTo(Visit visit) {
    return visit.may(
            this == PAUSE || this == RESUME || this == ABORT
                ? Permission.ALLOCATE
                : Permission.OPERATE)
        && !(visit.cluster().mirror() && isCommand());
  }

  /** The page that asks for a reason. */
  public Link on(Visit visit, String name) {
    return visit.page("act").with("action", word()).with("name", name);
  }

  boolean isCommand() {
    return !request.contains("/v1/ops");
  }

  String method() {
    return request.split(" ")[0];
  }

  Link route(Visit visit) {
    String[] segments =
        Stream.of(request.split(" "))
            .skip(2)
            .map(
                part ->
                    part.startsWith("{")
                        ? visit.required(part.substring(1, part.length() - 1))
                        : part)
            .toArray(String[]::new);
    return isCommand() ? visit.commands(segments) : visit.ops(segments);
  }
}
