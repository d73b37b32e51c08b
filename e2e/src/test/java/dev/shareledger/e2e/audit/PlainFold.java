package dev.shareledger.e2e.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the history's queries should answer, by one pass over the events and with no product code.
 */
final class PlainFold {

  private static final JsonMapper JSON = JsonMapper.shared();

  /** For each position, the filters that find its event, such as {@code node=node-a}. */
  final List<Set<String>> terms = new ArrayList<>();

  /** In the order of their grants. */
  final List<PlainShare> shares = new ArrayList<>();

  private final Map<String, PlainShare> newestById = new HashMap<>();
  private final List<Map<String, JsonNode>> slicesAfter = new ArrayList<>();

  PlainFold(List<JsonNode> events) {
    Map<String, JsonNode> slices = new HashMap<>();
    Map<String, JsonNode> rules = new HashMap<>();
    for (JsonNode event : events) {
      String type = RandomHistory.type(event);
      JsonNode data = event.get("data");
      JsonNode object = data.path("object");
      Set<String> found = new HashSet<>(Set.of("type=" + type));
      add(found, "actor", event.path("actor"));
      add(found, "tenant", event.path("tenant"));
      add(found, "claim", data.at("/claim/name"), data.path("claim"));
      add(
          found,
          "node",
          data.path("node"),
          data.at("/refusal/node"),
          data.at("/refusal/nearest/node"));
      add(found, "pool", data.at("/refusal/nearest/pool"));
      add(found, "device", data.at("/refusal/nearest/device"));
      data.at("/refusal/requests")
          .forEach(request -> request.get("nearest").forEach(miss -> addPlace(found, miss)));
      add(found, "node", data.at("/earmark/node"));
      data.at("/earmark/parts").forEach(part -> addPlace(found, part));
      add(found, "shareId", data.path("shareId"));
      if (type.startsWith("node.") || data.path("kind").asString("").equals("Node")) {
        add(found, "node", object.path("name"), data.path("name"));
      } else if (type.startsWith("devicetaintrule.")) {
        String name = object.get("name").asString();
        Stream.of(object, type.endsWith("applied") ? rules.put(name, object) : rules.remove(name))
            .filter(Objects::nonNull)
            .forEach(rule -> addPlace(found, rule.path("deviceSelector")));
      } else if (type.startsWith("resourceslice.")) {
        String name = object.get("name").asString();
        JsonNode replaced =
            type.endsWith("applied") ? slices.put(name, object) : slices.remove(name);
        Stream.of(object, replaced)
            .filter(Objects::nonNull)
            .forEach(slice -> addSlice(found, slice));
      }
      boolean unnamed = data.has("grant") && !data.has("shares");
      for (JsonNode share :
          (unnamed ? events.get(data.get("grant").asInt()) : event).at("/data/shares")) {
        add(found, "shareId", share, share.path("id"));
        add(found, "pool", share.path("pool"));
        add(found, "device", share.path("device"), share.path("deviceUuid"));
        if (!unnamed && share.isObject()) {
          fold(event, share, terms.size());
        }
      }
      terms.add(found);
      slicesAfter.add(Map.copyOf(slices));
    }
  }

  private static void addPlace(Set<String> found, JsonNode place) {
    Stream.of("node", "pool", "device").forEach(name -> add(found, name, place.path(name)));
  }

  private static void addSlice(Set<String> found, JsonNode slice) {
    add(found, "node", slice.path("nodeName"));
    slice.get("devices").forEach(device -> add(found, "node", device.at("/reach/nodeName")));
    add(found, "pool", slice.at("/pool/name"));
    slice
        .get("devices")
        .forEach(
            device ->
                add(found, "device", device.get("name"), device.at("/attributes/uuid/value")));
  }

  private static void add(Set<String> terms, String name, JsonNode... values) {
    Stream.of(values)
        .filter(JsonNode::isString)
        .forEach(value -> terms.add(name + "=" + value.asString()));
  }

  private void fold(JsonNode event, JsonNode share, int position) {
    String id = share.get("id").asString();
    if (RandomHistory.type(event).equals("share.allocated")) {
      newestById.put(id, new PlainShare(event, share, position));
      shares.add(newestById.get(id));
    } else {
      newestById.get(id).fold(event, share, position);
    }
  }

  /** The items of a diff that are about devices. Each pool of the history has one slice. */
  List<JsonNode> deviceChanges(int from, int to) {
    Map<String, JsonNode> before = devicesAfter(from);
    Map<String, JsonNode> after = devicesAfter(to);
    List<JsonNode> changes = new ArrayList<>();
    for (String key :
        Stream.concat(before.keySet().stream(), after.keySet().stream())
            .distinct()
            .sorted()
            .toList()) {
      if (!Objects.equals(before.get(key), after.get(key))) {
        String[] id = key.split(" ", -1);
        ObjectNode change =
            JSON.createObjectNode()
                .put("kind", "Device")
                .put("driver", id[0])
                .put("pool", id[1])
                .put("device", id[2]);
        change.put(
            "change",
            !before.containsKey(key) ? "Added" : after.containsKey(key) ? "Changed" : "Removed");
        Optional.ofNullable(before.get(key)).ifPresent(side -> change.set("before", side));
        Optional.ofNullable(after.get(key)).ifPresent(side -> change.set("after", side));
        changes.add(change);
      }
    }
    return changes;
  }

  private Map<String, JsonNode> devicesAfter(int position) {
    Map<String, JsonNode> devices = new HashMap<>();
    for (JsonNode slice : slicesAfter.get(position).values()) {
      for (JsonNode device : slice.get("devices")) {
        ObjectNode side =
            JSON.createObjectNode()
                .put("shareable", device.path("allowMultipleAllocations").asBoolean(false));
        side.set("node", slice.get("nodeName"))
            .set("deviceUuid", device.at("/attributes/uuid/value"));
        device
            .get("capacity")
            .forEachEntry(
                (name, capacity) -> {
                  side.withObjectProperty("capacity").set(name, capacity.get("value"));
                  if (capacity.has("requestPolicy")) {
                    side.withObjectProperty("policies").set(name, capacity.get("requestPolicy"));
                  }
                });
        devices.put(
            String.join(
                " ",
                slice.get("driver").asString(),
                slice.at("/pool/name").asString(),
                device.get("name").asString()),
            side);
      }
    }
    return devices;
  }
}
