package dev.shareledger.cli.simulate;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a driver has done about one assignment.
 *
 * @param report its fields, but for those that every report has
 * @param words for people
 */
record Deed(Json report, String words) {
  private static final String SIMULATED = "Simulated";

  /** Makes the hardware match the assignment, or fails to. Null if the lease ran out first. */
  static @Nullable Deed perform(Assignment share, Hardware hardware, Conduct conduct) {
    if (share.action().equals("Remove")) {
      hardware.remove(share.id());
      return new Deed(Json.object("state", "Removed"), "removed " + share.title());
    }
    Map<String, String> limits = conduct.limitsFor(share.limits());
    // Failed promises that nothing changed, so it cannot be said of what an earlier run has set.
    if (!limits.equals(hardware.limitsOf(share.id())) && conduct.strikes(share)) {
      return fail(share, hardware, conduct);
    }
    if (!hardware.set(share.id(), limits)) {
      return null;
    }
    return new Deed(
        Json.object(
            "state",
            "Enforced",
            "limits",
            limits,
            "used",
            !conduct.unused(),
            "health",
            "Healthy",
            "conditions",
            met(share.conditions())),
        (share.isResize() ? "resized " : share.isEnforced() ? "reapplied " : "set up ")
            + share.title()
            + (limits.isEmpty() ? "" : ": " + Cells.pairs(Json.of(limits))));
  }

  private static Deed fail(Assignment share, Hardware hardware, Conduct conduct) {
    if (conduct.failure() == Conduct.Mode.BINDING) {
      return new Deed(
          Json.object("state", "Allocated", "conditions", met(share.failureConditions())),
          "failed to bind " + share.title());
    }
    if (share.isEnforced()) {
      hardware.set(share.id(), conduct.limitsFor(share.previousLimits()));
    }
    boolean retryable = conduct.failure() == Conduct.Mode.RETRYABLE;
    return new Deed(
        Json.object(
            "state",
            "Failed",
            "retryable",
            retryable,
            "reason",
            SIMULATED,
            "message",
            "simulate-node was told to fail."),
        share.isResize()
            ? "failed to resize " + share.title()
            : "failed to set up " + share.title() + (retryable ? ", for now" : ", for good"));
  }

  private static @Nullable List<Json> met(List<Json> types) {
    return types.isEmpty()
        ? null
        : types.stream()
            .map(type -> Json.object("type", type, "status", "True", "reason", SIMULATED))
            .toList();
  }
}
