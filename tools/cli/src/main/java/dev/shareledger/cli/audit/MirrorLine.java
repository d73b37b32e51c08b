package dev.shareledger.cli.audit;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.output.Cells;
import org.jspecify.annotations.Nullable;

/** The detail of an event that only a mirror has. */
final class MirrorLine {
  private MirrorLine() {}

  /** Null for an event of any other type. */
  static @Nullable String of(String type, Json data) {
    Json feed = data.get("feed");
    Json users = data.get("users");
    return switch (type) {
      case "feed.started" ->
          feed.get("source", "snapshot").isTrue()
              ? "a snapshot"
              : "Kubernetes " + feed.text("source", "kubernetes");
      case "feed.synced" -> "everything is listed";
      case "feed.noted" ->
          "skew "
              + feed.text("skewSeconds")
              + "s"
              + (feed.get("gap").isPresent() ? "; gap " + gap(feed.get("gap")) : "")
              + (feed.get("unknownFields").isPresent()
                  ? "; unknown fields: " + Cells.join(feed.get("unknownFields"), Json::text)
                  : "");
      case "feed.ended" -> "";
      case "gap.opened" -> gap(feed.get("gap"));
      case "gap.closed" -> gap(data.get("closed"));
      case "claim.reserved" ->
          users.text("namespace")
              + "/"
              + users.text("claim")
              + " for "
              + (users.get("reservedFor").isPresent()
                  ? Cells.join(users.get("reservedFor"), user -> user.text("name"))
                  : "nobody")
              + (users.get("deletedAt").isPresent() ? " (being deleted)" : "");
      case "anomaly.found", "anomaly.cleared" ->
          data.text("anomaly", "kind") + ": " + data.text("anomaly", "detail");
      default -> null;
    };
  }

  private static String gap(Json gap) {
    return "from "
        + Cells.time(gap.get("from"))
        + (gap.get("to").isPresent() ? " to " + Cells.time(gap.get("to")) : "")
        + " ("
        + gap.text("cause")
        + ")"
        + (gap.get("detail").isPresent() ? " " + JsonText.quote(gap.text("detail")) : "");
  }
}
