package dev.shareledger.cli.audit;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The detail of an event about a pod or a rollout. */
final class PodLine {
  private static final int MAX_MEMBERS = 5;
  private static final List<String> PARTS = List.of("request", "limit");

  private PodLine() {}

  /** Null for an event of any other type. */
  static @Nullable String of(String type, Json data) {
    String named = data.text("namespace") + "/" + data.text("name");
    return switch (type) {
      case "pod.refused" ->
          named
              + " ("
              + data.text("action")
              + "): "
              + join(sizes(data.get("sizes")), EventLine.refusal(data));
      case "rollout.started" -> started(data.get("rollout"));
      case "rollout.changed" ->
          named
              + ": "
              + (data.get("standing").isPresent()
                  ? join(standing(data.get("standing")), members(data.get("members").items()))
                  : "deleted");
      default -> type.startsWith("pod.") && data.get("pod").isObject() ? step(data) : null;
    };
  }

  private static String step(Json data) {
    Json pod = data.get("pod");
    Json deletion = pod.get("deletion");
    String detail =
        switch (data.text("step")) {
          case "queued" ->
              join(
                  sizes(pod.get("desired")),
                  data.get("refusal").isPresent() ? EventLine.refusal(data) : "");
          case "placed" ->
              join(
                  sizes(pod.get("desired")),
                  labelled(
                      "claims ", Cells.join(pod.get("berth", "claims"), use -> use.text("claim"))));
          case "volumes.bound" ->
              Cells.join(
                  pod.get("berth", "mounts"),
                  mount -> mount.text("claim") + labelled("=", mount.text("volume")));
          case "updated" ->
              labelled("claims ", Cells.join(pod.get("berth", "claims"), use -> use.text("claim")));
          case "relabelled" ->
              pod.get("labels").fields().isEmpty() ? "no labels" : Cells.pairs(pod.get("labels"));
          case "reported", "finished" -> join(pod.text("phase"), vitals(pod));
          case "terminating", "deleted" ->
              join(
                  deletion.text("cause") + (deletion.get("forced").isTrue() ? " (forced)" : ""),
                  deletion.text("detail"));
          default -> join("generation " + pod.text("generation"), resize(data), vitals(pod));
        };
    return pod.text("namespace")
        + "/"
        + pod.text("name")
        + labelled(" on ", pod.text("berth", "node"))
        + labelled(": ", detail)
        + (data.text("basis").equals("decided") ? "" : " (" + data.text("basis") + ")");
  }

  private static String resize(Json data) {
    Json desired = data.get("pod", "desired");
    Json sizing = data.get("pod", "sizing");
    // Only the step that asks for new sizes has the old ones, and the later steps have them saved.
    String change = changes(first(data.get("from"), sizing.get("saved"), desired), desired);
    return switch (data.text("step")) {
      case "resize.proposed" ->
          sizing.get("proposal").isPresent()
              ? join(
                  changes(desired, sizing.get("proposal", "sizes")), sizing.text("proposal", "why"))
              : change;
      case "resize.deferred", "resize.infeasible" ->
          join(change, sizing.text("pending", "message"));
      case "resize.accepted" ->
          join(
              change,
              labelled("restarts ", Cells.join(sizing.get("progress", "restarts"), Json::text)),
              quoted(sizing.get("progress", "message")));
      case "resize.completed" -> change;
      default ->
          join(
              sizing.text("failure", "fault").matches("Mismatch|TimedOut")
                  ? change
                  : labelled("back: ", changes(first(data.get("from"), desired), desired)),
              labelled(
                  sizing.text("failure", "fault") + " ", quoted(sizing.get("failure", "message"))));
    };
  }

  /** Such as {@code app cpu request 1 -> 2, cpu limit 1 -> 2}. */
  private static String changes(Json before, Json after) {
    List<String> all = new ArrayList<>();
    Map<String, Json> old = holders(before);
    holders(after)
        .forEach(
            (holder, resources) -> {
              StringJoiner changed = new StringJoiner(", ");
              for (String part : PARTS) {
                Json was = old.getOrDefault(holder, Json.object()).get(part + "s");
                Json now = resources.get(part + "s");
                Stream.concat(now.fields().keySet().stream(), was.fields().keySet().stream())
                    .distinct()
                    .filter(name -> !was.text(name).equals(now.text(name)))
                    .forEach(
                        name ->
                            changed.add(
                                name
                                    + " "
                                    + part
                                    + " "
                                    + orNone(was.text(name))
                                    + " -> "
                                    + orNone(now.text(name))));
              }
              all.add(labelled(holder + " ", changed.toString()));
            });
    return join(all.stream());
  }

  private static String sizes(Json sizes) {
    return join(
        holders(sizes).entrySet().stream()
            .map(
                holder ->
                    labelled(
                        holder.getKey(),
                        PARTS.stream()
                            .map(
                                part ->
                                    labelled(
                                        " " + part + "s ",
                                        Cells.pairs(holder.getValue().get(part + "s"))))
                            .collect(Collectors.joining()))));
  }

  /** The containers, and then the pod under a name that no container can have. */
  private static Map<String, Json> holders(Json sizes) {
    Map<String, Json> holders = sizes.get("containers").fields();
    holders.put("(pod)", sizes.get("pod"));
    return holders;
  }

  /** Each container that runs, with the limits that its node has really set. */
  private static String vitals(Json pod) {
    Json actual =
        first(pod.get("sizing", "actual"), pod.get("sizing", "allocated"), pod.get("desired"));
    List<String> all = new ArrayList<>();
    for (Json container : pod.get("spec", "containers").items()) {
      String name = container.text("name");
      Json vitals = pod.get("vitals", name);
      if (vitals.isPresent() || !container.text("role").equals("Init")) {
        List<String> facts =
            new ArrayList<>(List.of(limit(actual, name, "cpu"), limit(actual, name, "memory")));
        if (vitals.isPresent()) {
          facts.addAll(health(vitals));
        }
        facts.removeIf(String::isEmpty);
        all.add(labelled(name + " has ", String.join(", ", facts)));
      }
    }
    return join(all.stream());
  }

  private static String limit(Json sizes, String container, String resource) {
    Json own = sizes.get("containers", container, "limits", resource);
    return own.isPresent()
        ? resource + " limit " + own.text()
        : labelled("the pod's " + resource + " limit ", sizes.text("pod", "limits", resource));
  }

  private static List<String> health(Json vitals) {
    String throttled = vitals.text("cpuThrottledSeconds");
    long unexpected = vitals.get("unexpectedRestarts").number();
    return List.of(
        labelled("working set ", vitals.text("workingSet")),
        throttled.isEmpty()
            ? ""
            : "throttling " + Quantity.parseStored(throttled).value().toPlainString() + "s",
        Cells.count(vitals.get("oomKills").number(), "OOM kill"),
        Cells.count(vitals.get("restartCount").number(), "restart")
            + (unexpected == 0 ? "" : " (" + unexpected + " unexpected)"));
  }

  private static String started(Json rollout) {
    return rollout.text("namespace")
        + "/"
        + rollout.text("name")
        + ": "
        + join(
            Cells.count(rollout.get("members").items().size(), "pod")
                + labelled(" with ", Cells.pairs(rollout.get("spec", "selector"))),
            sizes(rollout.get("spec", "change")),
            standing(rollout.get("standing")));
  }

  private static String standing(Json standing) {
    return standing.text("state")
        + labelled(" in batch ", standing.text("batch"))
        + labelled(" ", quoted(standing.get("message")));
  }

  private static String members(List<Json> members) {
    return members.stream()
            .limit(MAX_MEMBERS)
            .map(
                member ->
                    member.text("pod")
                        + " "
                        + member.text("state")
                        + labelled(" ", quoted(member.get("message"))))
            .collect(Collectors.joining(", "))
        + (members.size() > MAX_MEMBERS ? " and " + (members.size() - MAX_MEMBERS) + " more" : "");
  }

  /** Quoted, because it may hold the node's word. */
  private static String quoted(Json message) {
    return message.isPresent() ? JsonText.quote(message.text()) : "";
  }

  private static Json first(Json... choices) {
    return Stream.of(choices).filter(Json::isPresent).findFirst().orElse(Json.object());
  }

  private static String orNone(String amount) {
    return amount.isEmpty() ? "none" : amount;
  }

  private static String labelled(String label, String text) {
    return text.isEmpty() ? "" : label + text;
  }

  private static String join(String... parts) {
    return join(Stream.of(parts));
  }

  private static String join(Stream<String> parts) {
    return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
  }
}
