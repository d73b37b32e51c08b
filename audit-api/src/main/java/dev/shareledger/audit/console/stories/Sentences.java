package dev.shareledger.audit.console.stories;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Words;
import dev.shareledger.domain.inventory.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what an event means. A type that it does not know still gets a plain sentence. */
public final class Sentences {
  private static final Map<String, String> OF_NODE =
      Map.of(
          "watched",
          "is watched: its driver now holds a lease.",
          "lost",
          "was lost. What it holds stays charged.",
          "returned",
          "has returned.",
          "fenced",
          "was fenced, which frees what it held.",
          "cleared",
          "is no longer fenced.",
          "drained",
          "is being drained.",
          "undrained",
          "takes new claims again.",
          "forgotten",
          "is no longer watched.");

  private Sentences() {}

  public static String of(String type, Doc event) {
    Doc data = event.at("data");
    String[] path = event.text("subject").split("/");
    String name =
        path.length == 4 && path[0].equals("namespaces")
            ? path[1] + "/" + path[3]
            : path[path.length - 1];
    String step = type.substring(type.indexOf('.') + 1);
    if (data.has("object") && step.matches("applied|deleted")) {
      String kind =
          Stream.of(Kind.values())
              .map(Kind::toString)
              .filter(each -> type.startsWith(each.toLowerCase(Locale.ROOT) + "."))
              .findAny()
              .orElse("Object");
      return kind + " " + name + " was " + step + ".";
    }
    return switch (type.substring(0, Math.max(0, type.indexOf('.')))) {
      case "share", "claim", "resize", "allocation", "eviction" ->
          "Claim " + name + " " + ClaimSentences.of(type, data);
      case "pod" -> "Pod " + name + " " + PodSentences.of(step, data);
      case "node" -> "Node " + name + " " + OF_NODE.getOrDefault(step, "was " + step + ".");
      case "rollout" ->
          "Rollout "
              + name
              + (step.equals("started")
                  ? " was started for "
                      + Words.count(data.list("rollout.members").size(), "pod")
                      + "."
                  : data.has("standing")
                      ? " is now "
                          + Words.spaced(data.text("standing.state")).toLowerCase(Locale.ROOT)
                          + "."
                          + then(data.text("standing.message"))
                      : " was deleted.");
      case "volumelimit" ->
          "The volume limit of "
              + data.text("limit.driver")
              + " on "
              + data.text("limit.node")
              + " was "
              + step
              + "."
              + limit(data);
      case "attachment" ->
          "The attachment of volume "
              + data.text("attachment.volume")
              + " to "
              + data.text("attachment.node")
              + (step.equals("failed") ? " " : " was ")
              + step
              + "."
              + limit(data);
      default -> ofCluster(type, name, data);
    };
  }

  private static String limit(Doc data) {
    return data.has("refusal")
        ? refusal(data)
        : data.has("limit.count")
            ? " "
                + data.number("limit.attached")
                + " of "
                + data.text("limit.count")
                + " slots are taken."
            : "";
  }

  private static String ofCluster(String type, String name, Doc data) {
    String scope = data.has("namespace") ? "tenant " + data.text("namespace") : "the whole cluster";
    return switch (type) {
      case "cluster.created" ->
          "The cluster was created"
              + (data.text("mode").equals("mirror") ? ", to mirror Kubernetes." : ".");
      case "cluster.configured" ->
          "The cluster's settings are now "
              + (data.map("settings").isEmpty() ? "the defaults" : pairs(data.map("settings")))
              + ".";
      case "deletion.refused" ->
          data.text("kind") + " " + data.text("name") + " was not deleted." + refusal(data);
      case "grants.frozen" -> "Grants were frozen for " + scope + ".";
      case "grants.thawed" -> "Grants go on for " + scope + ".";
      case "operator.acted" ->
          "An operator asked for: "
              + data.text("action")
              + (data.map("details").isEmpty() ? "" : ", with " + pairs(data.map("details")))
              + ".";
      case "origin.changed" -> "The log goes on under a new origin (" + data.text("cause") + ").";
      case "orphan.reported" ->
          "Node " + data.text("node") + " holds share " + name + ", which is not granted.";
      case "orphan.cleared" -> "Node " + data.text("node") + " has let go of share " + name + ".";
      case "reclaiming.halted" -> "Freeing the shares of lost nodes was halted.";
      case "reclaiming.resumed" -> "Freeing the shares of lost nodes goes on.";
      case "feed.started" ->
          data.is("feed.source.snapshot")
              ? "A snapshot began to load."
              : "A mirror began to watch Kubernetes " + data.text("feed.source.kubernetes") + ".";
      case "feed.synced" -> "The mirror has listed the whole cluster.";
      case "feed.noted" -> "The mirror noted a new field or setting.";
      case "feed.ended" ->
          data.is("feed.source.snapshot") ? "The snapshot is loaded." : "The mirror stopped.";
      case "gap.opened" ->
          "Changes since "
              + Words.time(data.text("feed.gap.from"))
              + " may be missing ("
              + data.text("feed.gap.cause")
              + ").";
      case "gap.closed" ->
          "The mirror is in step again, after a gap from "
              + Words.time(data.text("closed.from"))
              + ".";
      case "anomaly.found" -> data.text("anomaly.detail");
      case "anomaly.cleared" -> "No longer so: " + data.text("anomaly.detail");
      default -> "The ledger recorded " + type + (name.isEmpty() ? "" : " of " + name) + ".";
    };
  }

  static String pairs(Map<String, Doc> values) {
    return values.entrySet().stream()
        .map(each -> each.getKey() + "=" + each.getValue().text())
        .collect(Collectors.joining(", "));
  }

  /** A further sentence, if there is one. */
  static String then(String sentence) {
    return sentence.isEmpty() ? "" : " " + sentence;
  }

  static String refusal(Doc data) {
    return then(data.text("refusal.message"));
  }

  static String because(String cause) {
    return cause.isEmpty() ? "" : " (" + Words.spaced(cause).toLowerCase(Locale.ROOT) + ")";
  }
}
