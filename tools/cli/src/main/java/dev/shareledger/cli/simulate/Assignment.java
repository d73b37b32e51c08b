package dev.shareledger.cli.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One share on a node's list. One that the ledger does not have has only an ID and an action. */
record Assignment(Json json) {
  String id() {
    return json.text("id");
  }

  String action() {
    return json.text("action");
  }

  String state() {
    return json.text("state");
  }

  @Nullable Long generation() {
    return json.get("generation").isPresent() ? json.get("generation").number() : null;
  }

  boolean isEnforced() {
    return state().equals("Enforced");
  }

  boolean isResize() {
    return json.get("previousLimits").isPresent();
  }

  Map<String, String> limits() {
    return amounts("limits");
  }

  Map<String, String> previousLimits() {
    return amounts("previousLimits");
  }

  List<Json> conditions() {
    return json.get("bindingConditions").items();
  }

  List<Json> failureConditions() {
    return json.get("bindingFailureConditions").items();
  }

  /** Such as {@code ml/train on gpu-0}. */
  String title() {
    return json.get("claim").isPresent()
        ? json.text("namespace") + "/" + json.text("claim") + " on " + json.text("device")
        : "share " + id();
  }

  /** The same for as long as the ledger, with the share in this state, asks for nothing new. */
  String question(String state) {
    return String.join(" ", id(), action(), state, json.text("generation"), json.text("limits"));
  }

  /** Whether it takes less than the hardware holds for it now. */
  boolean makesRoom(Hardware hardware) {
    Map<String, String> held = requireNonNullElse(hardware.limitsOf(id()), Map.of());
    return action().equals("Remove")
        || limits().entrySet().stream()
            .anyMatch(
                limit ->
                    Quantity.parse(held.getOrDefault(limit.getKey(), "0"))
                        .exceeds(Quantity.parse(limit.getValue())));
  }

  private Map<String, String> amounts(String field) {
    Map<String, String> amounts = new TreeMap<>();
    json.get(field).fields().forEach((name, amount) -> amounts.put(name, amount.text()));
    return amounts;
  }
}
