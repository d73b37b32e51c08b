package dev.shareledger.cli.pods;

import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.WaitOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where pods live on the server, and the words for how one stands. */
public final class Pods {
  public static final String KIND = "Pod";
  static final String PENDING = "PodResizePending";
  static final String IN_PROGRESS = "PodResizeInProgress";
  private static final Pattern NAMED = Pattern.compile("(?:pods?|po)/(.*)");

  private Pods() {}

  public static Route route(String cluster, String namespace) {
    return Route.commands(cluster).then("namespaces", namespace, "pods");
  }

  /** The name in a word such as {@code pod/web}; empty if it names something else. */
  public static Optional<String> nameIn(String word) {
    return Optional.of(NAMED.matcher(word)).filter(Matcher::matches).map(parts -> parts.group(1));
  }

  static String labelOf(Json pod) {
    return "pod/" + pod.text("metadata", "name");
  }

  public static String nodeOf(Json pod) {
    return pod.text("spec", "nodeName");
  }

  /** Absent unless the condition is true. */
  static Json condition(Json pod, String type) {
    return pod.get("status", "conditions").items().stream()
        .filter(each -> each.text("type").equals(type) && each.text("status").equals("True"))
        .findAny()
        .orElse(Json.of(null));
  }

  public static boolean isReady(Json pod) {
    return condition(pod, "Ready").isPresent();
  }

  /** Its phase, unless it waits for a node or is to stop. */
  public static String stateOf(Json pod) {
    String state = pod.text("status", "ledger", "state");
    return state.equals("Waiting") || state.equals("Terminating")
        ? state
        : pod.text("status", "phase");
  }

  static boolean isOver(Json pod) {
    return Set.of("Terminating", "Succeeded", "Failed").contains(stateOf(pod));
  }

  /** Its init containers, and then the others. */
  static List<Json> containersOf(Json pod) {
    return Stream.of("initContainers", "containers")
        .flatMap(list -> pod.get("spec", list).items().stream())
        .toList();
  }

  /** The statuses of the same. */
  public static List<Json> statusesOf(Json pod) {
    return Stream.of("initContainerStatuses", "containerStatuses")
        .flatMap(list -> pod.get("status", list).items().stream())
        .toList();
  }

  /** Takes the answer to a DELETE. */
  public static String deleteResult(Json answer) {
    return answer.text("result").equals("terminating")
        ? "terminating: it stays charged until its node has stopped it"
        : Claims.releaseResult(answer);
  }

  /** Returns the pod once it passes the test, and throws if it goes or ends first. */
  static Json until(
      Client client,
      String cluster,
      WaitOptions patience,
      Json pod,
      String awaited,
      Predicate<Json> done) {
    Route route =
        route(cluster, pod.text("metadata", "namespace")).then(pod.text("metadata", "name"));
    try {
      return patience.until(
          awaited,
          () -> {
            Response response = client.send(Request.get(route));
            // Another UID is a newer pod of the same name.
            if (response.status() == 404
                || !response.body().text("metadata", "uid").equals(pod.text("metadata", "uid"))) {
              throw Failure.refused("it was deleted");
            }
            Json now = response.body();
            if (isOver(now)) {
              throw Failure.refused("it is " + stateOf(now));
            }
            return Optional.of(now).filter(done);
          });
    } catch (Failure failure) {
      throw failure.about(labelOf(pod));
    }
  }
}
