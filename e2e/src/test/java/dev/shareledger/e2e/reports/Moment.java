package dev.shareledger.e2e.reports;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.e2e.audit.RandomHistory;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A cluster after some event, by a plain fold over the events' JSON. It is slow on purpose. */
record Moment(
    Instant time, JsonNode event, Map<String, JsonNode> objects, Map<String, Share> shares) {
  /** A share as it was granted, with its tenant's labels at that time. */
  record Share(JsonNode share, JsonNode claim, String node, JsonNode tenantLabels) {
    String text(String field) {
      return share.path(field).asString(null);
    }

    String device() {
      return text("driver") + " " + text("pool") + " " + text("device");
    }

    String tenant() {
      return claim.get("namespace").asString();
    }

    boolean isWhole() {
      return !share.get("shared").asBoolean();
    }

    Map<String, BigDecimal> granted() {
      Map<String, BigDecimal> granted = new TreeMap<>();
      share.get("granted").forEachEntry((name, amount) -> granted.put(name, amount(amount)));
      granted.values().removeIf(amount -> amount.signum() == 0);
      return granted;
    }
  }

  /** A device in its slice. */
  record Card(JsonNode device, JsonNode slice, boolean poolIsSound) {
    String node() {
      return slice.get("nodeName").asString();
    }

    String pool() {
      return slice.at("/pool/name").asString();
    }

    String id() {
      return slice.get("driver").asString() + " " + pool() + " " + device.get("name").asString();
    }

    String attribute(String name) {
      return device.at("/attributes/" + name + "/value").asString(null);
    }

    Map<String, BigDecimal> totals() {
      Map<String, BigDecimal> totals = new TreeMap<>();
      device
          .get("capacity")
          .forEachEntry((name, capacity) -> totals.put(name, amount(capacity.get("value"))));
      return totals;
    }
  }

  static BigDecimal amount(JsonNode quantity) {
    return Quantity.parseStored(quantity.asString()).value();
  }

  /** One for each position. */
  static List<Moment> fold(List<JsonNode> events) {
    List<Moment> moments = new ArrayList<>();
    Map<String, JsonNode> objects = new TreeMap<>();
    Map<String, Share> shares = new TreeMap<>();
    for (JsonNode event : events) {
      String type = RandomHistory.type(event);
      JsonNode data = event.get("data");
      if (type.endsWith(".applied")) {
        objects.put(event.get("subject").asString(), data.get("object"));
      } else if (type.endsWith(".deleted")) {
        objects.remove(event.get("subject").asString());
      } else if (type.equals("share.allocated")) {
        JsonNode tenant =
            objects.getOrDefault(
                "namespaces/" + data.at("/claim/namespace").asString(), data.path("none"));
        data.get("shares")
            .forEach(
                share ->
                    shares.put(
                        share.get("id").asString(),
                        new Share(
                            share,
                            data.get("claim"),
                            data.get("node").asString(),
                            tenant.path("labels"))));
      } else if (type.equals("share.released")) {
        data.get("shares").forEach(share -> shares.remove(share.get("id").asString()));
      }
      moments.add(
          new Moment(
              Instant.parse(event.get("time").asString()),
              event,
              new TreeMap<>(objects),
              new TreeMap<>(shares)));
    }
    return moments;
  }

  List<JsonNode> all(String plural) {
    return objects.keySet().stream()
        .filter(path -> path.startsWith(plural + "/"))
        .map(objects::get)
        .toList();
  }

  /** By id. If patient, older slices count too while a newer generation lacks some. */
  Map<String, Card> cards(boolean patient) {
    Map<String, Card> cards = new TreeMap<>();
    Comparator<JsonNode> newestFirst =
        Comparator.comparingLong(slice -> -slice.at("/pool/generation").asLong());
    for (List<JsonNode> pool :
        all("resourceslices").stream()
            .sorted(newestFirst)
            .collect(
                Collectors.groupingBy(slice -> slice.get("driver") + " " + slice.at("/pool/name")))
            .values()) {
      List<JsonNode> newest =
          pool.stream().filter(slice -> newestFirst.compare(slice, pool.get(0)) == 0).toList();
      List<JsonNode> names =
          newest.stream()
              .flatMap(slice -> slice.get("devices").valueStream())
              .map(device -> device.get("name"))
              .toList();
      boolean sound =
          Set.copyOf(names).size() == names.size()
              && newest.stream()
                  .allMatch(slice -> slice.at("/pool/resourceSliceCount").asInt() == newest.size());
      boolean partial = newest.size() < newest.get(0).at("/pool/resourceSliceCount").asInt();
      for (JsonNode slice : patient && partial ? pool : newest) {
        slice
            .get("devices")
            .valueStream()
            .map(device -> new Card(device, slice, sound))
            .forEach(card -> cards.putIfAbsent(card.id(), card));
      }
    }
    return cards;
  }

  boolean isInUse(Card card) {
    JsonNode node = objects.get("nodes/" + card.node());
    return card.poolIsSound() && node != null && !node.get("unschedulable").asBoolean();
  }

  List<Share> sharesOn(String device) {
    return shares.values().stream().filter(share -> share.device().equals(device)).toList();
  }

  /** By device, then by capacity. */
  Map<String, Map<String, BigDecimal>> held() {
    Map<String, Map<String, BigDecimal>> held = new TreeMap<>();
    shares
        .values()
        .forEach(
            share ->
                share
                    .granted()
                    .forEach(
                        (name, amount) ->
                            held.computeIfAbsent(share.device(), unused -> new TreeMap<>())
                                .merge(name, amount, BigDecimal::add)));
    return held;
  }
}
