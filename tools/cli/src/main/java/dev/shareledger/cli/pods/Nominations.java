package dev.shareledger.cli.pods;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.output.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The words for a pod's nomination. */
public final class Nominations {
  private Nominations() {}

  /** None if it has never had one. */
  public static List<String> linesOf(Json pod) {
    Json nomination = pod.get("status", "ledger", "nomination");
    if (!nomination.isPresent()) {
      return List.of();
    }
    Json ended = nomination.get("ended");
    String by =
        nomination.get("nominator").isPresent()
            ? nomination.text("nominator")
                + ", decision "
                + JsonText.quote(nomination.text("decisionId"))
            : "preemption";
    List<String> lines =
        new ArrayList<>(
            List.of(
                (ended.isPresent() ? "Was nominated to " : "Nominated to ")
                    + nomination.text("node")
                    + " by "
                    + by
                    + (ended.isPresent()
                        ? ": " + endOf(ended)
                        : ", until " + Cells.time(nomination.get("until")))));
    if (!ended.isPresent()) {
      lines.add(
          nomination.get("kept").isPresent()
              ? "  Kept: "
                  + Cells.pairs(nomination.get("kept"))
                  + nomination.get("keptDevices").items().stream()
                      .map(each -> "," + each.text())
                      .collect(Collectors.joining())
              : "  Nothing is kept, since the node could not take it even if it were empty.");
    }
    for (Json victim : nomination.get("victims").items()) {
      lines.add(
          "  Victim: "
              + (victim.get("name").isPresent()
                  ? victim.text("namespace") + "/" + victim.text("name")
                  : "another tenant's pod, UID " + victim.text("uid"))
              + ", of priority "
              + victim.text("priority")
              + (victim.get("violatesBudget").isTrue() ? ", against its disruption budget" : ""));
    }
    return lines;
  }

  /** Such as {@code BoundElsewhere (insufficient cpu). It was placed on b.} */
  public static String endOf(Json end) {
    return end.text("cause")
        + (end.get("obstacle").isPresent() ? " (" + end.text("obstacle") + ")" : "")
        + (end.get("detail").isPresent() ? ". " + end.text("detail") : "");
  }
}
