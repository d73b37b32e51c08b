package dev.shareledger.cli.audit;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;

/** Taints and their rules, as the audit API and the events have them. */
final class Taints {
  private Taints() {}

  /** As kubectl prints one. */
  static String label(Json taint) {
    return taint.text("key")
        + (taint.get("value").isPresent() ? "=" + taint.text("value") : "")
        + ":"
        + taint.text("effect");
  }

  static String labels(Json taints) {
    return Cells.join(taints, Taints::label);
  }

  static String rule(Json rule) {
    Json selector = rule.get("deviceSelector");
    String devices =
        !selector.isPresent()
            ? "no device"
            : selector.fields().isEmpty() ? "every device" : Cells.pairs(selector);
    return label(rule.get("taint")) + " on " + devices;
  }
}
