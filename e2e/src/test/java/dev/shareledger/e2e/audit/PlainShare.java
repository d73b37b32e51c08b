package dev.shareledger.e2e.audit;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A share as the routes should show it at each position, with no product code. */
final class PlainShare {
  private static final JsonMapper JSON = JsonMapper.shared();

  private final NavigableMap<Integer, ObjectNode> versions = new TreeMap<>();

  /** What it is shown with at any moment: when, why and by whom it was freed. */
  private final ObjectNode end = JSON.createObjectNode().putNull("to").putNull("toPosition");

  private final ObjectNode health = JSON.createObjectNode();
  private boolean failedForGood;

  PlainShare(JsonNode event, JsonNode share, int position) {
    ObjectNode json = (ObjectNode) share.deepCopy();
    json.set("basis", event.at("/data/basis"));
    json.remove(List.of("bindingConditions", "terms"));
    if (share.has("counters")) {
      json.set("counters", flatten(share.get("counters")));
    }
    json.put("state", "Allocated")
        .put("fromPosition", position)
        .put(
            "enforcement",
            share.at("/terms/limitsEnforced").asBoolean(false) ? "enforced" : "advisory");
    Map.of(
            "tenant",
            "/tenant",
            "claim",
            "/data/claim/name",
            "claimUid",
            "/data/claim/uid",
            "node",
            "/data/node",
            "from",
            "/time")
        .forEach((field, pointer) -> copy(json, field, event.at(pointer)));
    versions.put(position, withActor(json, event));
  }

  private static JsonNode flatten(JsonNode sets) {
    ObjectNode flat = JSON.createObjectNode();
    sets.forEach(
        set ->
            set.get("counters")
                .forEachEntry(
                    (name, amount) -> flat.set(set.get("name").asString() + "/" + name, amount)));
    return flat;
  }

  private static ObjectNode withActor(ObjectNode json, JsonNode event) {
    Stream.of("actor", "onBehalfOf", "reason", "reference")
        .forEach(field -> copy(json, field, event.path(field.toLowerCase(Locale.ROOT))));
    return json;
  }

  private static void copy(ObjectNode json, String field, JsonNode value) {
    json.remove(field);
    value.asOptional().ifPresent(present -> json.set(field, present));
  }

  private static ObjectNode ending(JsonNode event) {
    ObjectNode ending =
        JSON.createObjectNode().put("cause", event.at("/data/cause").asString("Deleted"));
    copy(ending, "detail", event.at("/data/detail"));
    return withActor(ending, event);
  }

  /** Takes a later event, and what it says of this share. */
  void fold(JsonNode event, JsonNode share, int position) {
    ObjectNode json = versions.lastEntry().getValue().deepCopy();
    if (share.has("life")) {
      step(json, share);
    } else if (RandomHistory.type(event).equals("share.released")) {
      json.put("state", failedForGood ? "Failed" : "Released").remove(List.of("resize", "flags"));
      json.setAll(health);
      if (failedForGood) {
        json.put("freed", true);
      }
      end.put("toPosition", position).set("to", event.get("time")).set("release", ending(event));
    } else if (!json.has("ending")) {
      json.set("ending", ending(event));
    }
    versions.put(position, json);
  }

  private void step(ObjectNode json, JsonNode share) {
    JsonNode life = share.get("life");
    failedForGood = life.get("phase").asString().equals("Failed") && !life.has("retryAt");
    json.set("state", share.get("state")).setAll((ObjectNode) share.get("size"));
    Stream.of("limits", "message", "flags").forEach(field -> copy(json, field, life.path(field)));
    copy(json, "resize", life.at("/resize/size"));
    for (String field : List.of("health", "healthMessage")) {
      if (share.has("status")) {
        copy(health, field, share.get("status").path(field));
      }
      copy(json, field, health.path(field));
    }
    if (life.has("lostAt") && json.has("health")) {
      json.put("health", "Unknown").remove("healthMessage");
    }
  }

  /** As it stands at the end of the log. */
  ObjectNode json() {
    return at(Integer.MAX_VALUE);
  }

  ObjectNode at(int position) {
    return versions.floorEntry(position).getValue().deepCopy().setAll(end);
  }

  boolean isHeldDuring(long first, long last) {
    JsonNode to = end.get("toPosition");
    return versions.firstKey() <= last && (to.isNull() || to.asLong() > first);
  }

  /** The filters that find a share which is shown like this. */
  static Set<String> terms(JsonNode json) {
    Set<String> terms = new HashSet<>();
    Map.of("id", "shareId", "deviceUuid", "device")
        .forEach((field, name) -> terms.add(name + "=" + json.get(field).asString()));
    Stream.of("tenant", "claim", "node", "pool", "device", "actor", "state")
        .forEach(name -> terms.add(name + "=" + json.get(name).asString()));
    return terms;
  }
}
