package dev.shareledger.cli.audit;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.pods.Nominations;
import dev.shareledger.cli.volumes.VolumeWords;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The detail of an event about a nomination, a volume limit or an attachment. */
final class HintLine {
  private HintLine() {}

  /** Null for an event of any other type. */
  static @Nullable String of(String type, Json data) {
    if (type.equals("pod.nomination.refused")) {
      return data.text("namespace")
          + "/"
          + data.text("name")
          + " to "
          + data.text("node")
          + ": "
          + EventLine.refusal(data);
    } else if (type.startsWith("pod.nominat")) {
      return nomination(data.get("pod"));
    }
    return type.startsWith("volumelimit.") || type.startsWith("attachment.") ? volumes(data) : null;
  }

  private static String nomination(Json pod) {
    Json nomination = pod.get("nomination");
    Json outside = nomination.get("outside");
    String victims =
        Cells.join(
            nomination.get("victims"),
            each ->
                each.get("name").isPresent()
                    ? each.text("name")
                    : "the pod of event " + each.text("placedAt"));
    String head =
        pod.text("namespace") + "/" + pod.text("name") + " to " + nomination.text("node") + ": ";
    if (nomination.get("end").isPresent()) {
      return head + Nominations.endOf(nomination.get("end"));
    }
    return head
        + (outside.isPresent()
            ? ("decision "
                    + JsonText.quote(nomination.text("decisionId"))
                    + " "
                    + outside.text("algorithmVersion"))
                .strip()
            : "preempts " + (victims.isEmpty() ? "only pods that are leaving" : victims))
        + "; until "
        + Cells.time(nomination.get("until"))
        + (nomination.get("room").isPresent()
            ? "; keeps " + Cells.pairs(nomination.get("room", "resources"))
            : "");
  }

  private static String volumes(Json data) {
    Json limit = data.get("limit");
    String title =
        (data.get("attachment").isPresent() ? data.text("attachment", "volume") + " of " : "")
            + limit.text("driver")
            + " on "
            + limit.text("node")
            + ": ";
    if (data.get("refusal").isPresent()) {
      return title + EventLine.refusal(data);
    }
    StringJoiner facts = new StringJoiner(", ", title, "");
    Stream.ofNullable(data.get("failure").isPresent() ? data.text("failure") : null)
        .forEach(facts::add);
    facts.add(VolumeWords.stateOf(limit));
    Stream.of("count", "ceiling", "withheld", "attached", "over")
        .filter(name -> limit.get(name).isPresent())
        .forEach(name -> facts.add(name + " " + limit.text(name)));
    return facts
        + (data.get("message").isPresent() ? " " + JsonText.quote(data.text("message")) : "");
  }
}
