package dev.shareledger.cli.simulate;

import dev.shareledger.cli.json.Json;
import java.util.List;

/** One pod on a node's list. */
record PodAssignment(Json json) {

  String uid() {
    return json.text("uid");
  }

  String action() {
    return json.text("action");
  }

  long generation() {
    return json.get("generation").number();
  }

  /** Such as {@code pod shop/web}. */
  String title() {
    return "pod " + json.text("namespace") + "/" + json.text("name");
  }

  List<Json> containers() {
    return json.get("containers").items();
  }

  List<String> restarts() {
    return json.get("restart").items().stream().map(Json::text).toList();
  }

  /** The values to set, as text that is equal when they are. */
  String sizes() {
    return json.text("containers") + json.text("resources");
  }

  /** The same for as long as the ledger asks for nothing new. */
  String question() {
    return String.join(" ", uid(), action(), json.text("generation"), sizes());
  }
}
