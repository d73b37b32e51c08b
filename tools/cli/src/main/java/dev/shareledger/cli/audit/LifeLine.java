package dev.shareledger.cli.audit;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.output.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The detail of an event about what became of a share, an allocation or a node. */
final class LifeLine {
  private LifeLine() {}

  /** Null for an event of any other type. */
  static @Nullable String of(String type, Json data) {
    String claim = data.text("namespace") + "/" + data.text("claim");
    return switch (type) {
      case "allocation.ended" ->
          claim + on(data) + " (" + data.text("cause") + ")" + optional(": ", data.get("detail"));
      case "claim.renewed" -> claim + " until " + Cells.time(data.get("expiry", "at"));
      case "eviction.scheduled" ->
          claim
              + " at "
              + Cells.time(data.get("eviction", "at"))
              + " by "
              + data.text("eviction", "taint")
              + optional(" of rule ", data.get("eviction", "rule"));
      case "eviction.cancelled" -> claim;
      case "orphan.reported", "orphan.cleared" ->
          "share " + data.text("shareId") + on(data) + " " + Cells.pairs(data.get("limits"));
      case "reclaiming.halted" ->
          data.get("lostNodes").isPresent()
              ? data.text("lostNodes")
                  + " of "
                  + data.text("watchedNodes")
                  + " watched nodes were lost"
              : "";
      case "reclaiming.resumed" -> "";
      case "node.watched" ->
          data.text("node") + " with a lease of " + data.text("watch", "leaseSeconds") + "s";
      case "node.fenced" ->
          data.text("node")
              + optional(" by the out-of-service taint of event ", data.get("taintedAt"));
      case "node.lost",
          "node.returned",
          "node.cleared",
          "node.drained",
          "node.undrained",
          "node.forgotten" ->
          data.text("node");
      default ->
          type.startsWith("share.") && data.get("step").isPresent()
              ? claim + on(data) + ": " + shares(data)
              : null;
    };
  }

  private static String shares(Json data) {
    return data.get("shares").items().stream()
        .map(share -> share(data.text("step"), share))
        .collect(Collectors.joining(", "));
  }

  private static String share(String step, Json share) {
    Json life = share.get("life");
    Json resize = life.get("resize");
    List<String> notes = new ArrayList<>();
    life.get("flags")
        .items()
        .forEach(
            flag ->
                notes.add(
                    flag.text().equals("Drift")
                        ? "Drift to " + Cells.pairs(life.get("limits"))
                        : flag.text()));
    notes.add(share.text("status", "health"));
    notes.add(life.get("retryAt").isPresent() ? "retry at " + Cells.time(life.get("retryAt")) : "");
    if (Set.of("failed", "retried", "reverting", "reverted").contains(step)
        && life.get("message").isPresent()) {
      // Quoted, because it may be the driver's word.
      notes.add(JsonText.quote(life.text("message")));
    }
    notes.removeIf(String::isEmpty);
    return share.text("device")
        + " "
        + Cells.pairs(share.get("size", "granted"))
        + (resize.get("until").isPresent()
            ? " -> " + Cells.pairs(resize.get("size", "granted"))
            : "")
        + " share "
        + share.text("id")
        + (notes.isEmpty() ? "" : " (" + String.join("; ", notes) + ")");
  }

  private static String on(Json data) {
    return optional(" on ", data.get("node"));
  }

  private static String optional(String lead, Json value) {
    return value.isPresent() ? lead + value.text() : "";
  }
}
