package dev.shareledger.cli.volumes;

import dev.shareledger.cli.json.Json;

/** The words for how a volume limit stands. */
public final class VolumeWords {
  private VolumeWords() {}

  /** Takes what has {@code attached}, and may have {@code limit}. */
  static String slots(Json figures) {
    return figures.text("attached")
        + (figures.get("limit").isPresent()
            ? " of " + figures.text("limit") + " attached"
            : " attached, with no limit")
        + (figures.text("state").equals("Current") ? "" : " (" + figures.text("state") + ")");
  }

  /** Its state, and what holds it. An event's limit has the same fields. */
  public static String stateOf(Json limit) {
    return limit.text("state")
        + (limit.get("paused").isTrue() ? ",Paused" : "")
        + (limit.get("rollback").isPresent() ? ",RolledBack" : "");
  }
}
