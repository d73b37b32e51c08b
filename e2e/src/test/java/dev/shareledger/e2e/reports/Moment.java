package dev.shareledger.e2e.reports;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.support.Cluster;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A cluster after some event, by a plain fold over the events' JSON. It is slow on purpose. */
record Moment(
    Instant time, JsonNode event, Map<String, JsonNode> objects, Map<String, Share> shares) {
  /** A share that holds something, as it is charged, with its tenant's labels at its grant. */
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

    /** At the larger of its size and that of a resize which is under way. */
    Share after(JsonNode change) {
      ObjectNode charged = (ObjectNode) change.at("/size/granted").deepCopy();
      change
          .at("/life/resize/size/granted")
          .forEachEntry(
              (name, other) -> {
                if (amount(other).compareTo(amount(charged.get(name))) > 0) {
                  charged.set(name, other);
                }
              });
      ObjectNode next =
          ((ObjectNode) share.deepCopy()).set("granted", charged).set("life", change.get("life"));
      return new Share(next, claim, node, tenantLabels);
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
    JsonNode reach() {
      return device.has("reach") ? device.get("reach") : slice;
    }

    /** Empty if it is not one node's own. */
    String node() {
      return reach().path("nodeName").asString("");
    }

    String poolId() {
      return slice.get("driver").asString() + " " + pool();
    }

    Map<String, BigDecimal> draws() {
      return counters(device.path("consumesCounters"));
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

  /** By {@code set/counter}. */
  static Map<String, BigDecimal> counters(Iterable<JsonNode> sets) {
    Map<String, BigDecimal> amounts = new TreeMap<>();
    sets.forEach(
        set ->
            set.get("counters")
                .forEachEntry(
                    (name, amount) ->
                        amounts.putIfAbsent(
                            set.get("name").asString() + "/" + name, amount(amount))));
    return amounts;
  }

  /** One for each position. */
  static List<Moment> fold(List<JsonNode> events) {
    List<Moment> moments = new ArrayList<>();
    Map<String, JsonNode> objects = new TreeMap<>();
    Map<String, Share> shares = new TreeMap<>();
    for (JsonNode event : events) {
      String type = RandomHistory.type(event);
      JsonNode data = event.get("data");
      // Whatever else happens to a claim ends its earmark, unless that is a refusal.
      String earmark = "earmarks/" + event.path("subject").asString("");
      if (!type.equals("claim.refused")) {
        objects.remove(earmark);
      }
      if (data.has("earmark")) {
        objects.put(earmark, data.get("earmark"));
      } else if (type.endsWith(".applied") && data.has("object")) {
        objects.put(event.get("subject").asString(), data.get("object"));
      } else if (type.endsWith(".deleted")) {
        objects.remove(event.get("subject").asString());
      } else if (type.equals("share.allocated")) {
        JsonNode tenant =
            objects.getOrDefault(
                "namespaces/" + data.at("/claim/namespace").asString(), data.path("none"));
        data.get("shares")
            .valueStream()
            .filter(share -> !share.has("adminAccess"))
            .forEach(
                share ->
                    shares.put(
                        share.get("id").asString(),
                        new Share(
                            share,
                            data.get("claim"),
                            data.path("node").asString(""),
                            tenant.path("labels"))));
      } else if (type.equals("share.released")) {
        data.get("shares").forEach(share -> shares.remove(share.get("id").asString()));
      } else if (type.startsWith("share.")) {
        data.get("shares")
            .forEach(
                change ->
                    shares.computeIfPresent(
                        change.get("id").asString(), (id, share) -> share.after(change)));
      } else if (data.has("step")) {
        objects.put("watches/" + data.get("node").asString(), data.path("watch"));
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

  /** Each pool's slices that count, newest first. */
  private List<List<JsonNode>> pools(boolean patient) {
    Comparator<JsonNode> newestFirst =
        Comparator.comparingLong(slice -> -slice.at("/pool/generation").asLong());
    List<List<JsonNode>> pools = new ArrayList<>();
    for (List<JsonNode> pool :
        all("resourceslices").stream()
            .sorted(newestFirst)
            .collect(
                Collectors.groupingBy(slice -> slice.get("driver") + " " + slice.at("/pool/name")))
            .values()) {
      List<JsonNode> newest =
          pool.stream().filter(slice -> newestFirst.compare(slice, pool.get(0)) == 0).toList();
      pools.add(
          patient && newest.size() < newest.get(0).at("/pool/resourceSliceCount").asInt()
              ? pool
              : newest);
    }
    return pools;
  }

  private static List<JsonNode> listed(List<JsonNode> slices, String field) {
    return slices.stream().flatMap(slice -> slice.path(field).valueStream()).toList();
  }

  /** By id. If patient, older slices count too while a newer generation lacks some. */
  Map<String, Card> cards(boolean patient) {
    Map<String, Card> cards = new TreeMap<>();
    for (List<JsonNode> pool : pools(patient)) {
      Set<String> counters = counters(listed(pool, "sharedCounters")).keySet();
      boolean sound =
          Stream.of("devices", "sharedCounters")
                  .map(field -> Cluster.column(listed(pool, field), "/name"))
                  .allMatch(names -> Set.copyOf(names).size() == names.size())
              && listed(pool, "devices").stream()
                  .allMatch(
                      device ->
                          counters.containsAll(counters(device.path("consumesCounters")).keySet()))
              && pool.stream()
                  .allMatch(slice -> slice.at("/pool/resourceSliceCount").asInt() == pool.size());
      for (JsonNode slice : pool) {
        slice
            .get("devices")
            .valueStream()
            .map(device -> new Card(device, slice, sound))
            .forEach(card -> cards.putIfAbsent(card.id(), card));
      }
    }
    return cards;
  }

  /** By {@code driver pool set/counter}. */
  Map<String, BigDecimal> counterTotals(boolean patient) {
    Map<String, BigDecimal> totals = new TreeMap<>();
    for (List<JsonNode> pool : pools(patient)) {
      String id =
          pool.get(0).get("driver").asString() + " " + pool.get(0).at("/pool/name").asString();
      counters(listed(pool, "sharedCounters"))
          .forEach((name, total) -> totals.put(id + " " + name, total));
    }
    return totals;
  }

  /** By the same keys, what the held devices and some others take. */
  Map<String, BigDecimal> countersTaken(boolean patient, List<String> others) {
    Map<String, Card> cards = cards(patient);
    Map<String, BigDecimal> sums = new TreeMap<>();
    for (String device :
        Stream.concat(shares.values().stream().map(Share::device), others.stream())
            .distinct()
            .toList()) {
      Map<String, BigDecimal> taken =
          cards.containsKey(device) ? cards.get(device).draws() : new TreeMap<>();
      sharesOn(device)
          .forEach(
              share ->
                  counters(share.share().path("counters"))
                      .forEach((name, amount) -> taken.merge(name, amount, BigDecimal::max)));
      taken.forEach(
          (name, amount) ->
              sums.merge(
                  device.substring(0, device.lastIndexOf(' ') + 1) + name,
                  amount,
                  BigDecimal::add));
    }
    return sums;
  }

  /** What is kept for waiting claims, by device. */
  Map<String, List<JsonNode>> earmarks() {
    return listed(all("earmarks"), "parts").stream()
        .collect(Collectors.groupingBy(part -> new Share(part, null, null, null).device()));
  }

  /** The classes of these tests select every device, or one model. */
  static boolean selects(JsonNode deviceClass, Card card) {
    Matcher model = Pattern.compile("model == \\\\\"(\\w+)").matcher(deviceClass.toString());
    return !model.find() || model.group(1).equals(card.attribute("model"));
  }

  BigDecimal reserve(Card card, String capacity) {
    return all("deviceclasses").stream()
        .filter(each -> selects(each, card) && each.path("reserve").has(capacity))
        .map(each -> amount(each.get("reserve").get(capacity)))
        .reduce(BigDecimal.ZERO, BigDecimal::max);
  }

  boolean isTainted(Card card) {
    return Stream.concat(
            card.device().path("taints").valueStream(),
            all("devicetaintrules").stream()
                .filter(rule -> names(rule.get("deviceSelector"), card))
                .map(rule -> rule.get("taint")))
        .anyMatch(taint -> !taint.get("effect").asString().equals("None"));
  }

  private boolean names(JsonNode selector, Card card) {
    JsonNode deviceClass =
        objects.get("deviceclasses/" + selector.path("deviceClassName").asString("gpu"));
    return selector.path("pool").asString(card.pool()).equals(card.pool())
        && (!selector.has("device") || selector.get("device").equals(card.device().get("name")))
        && deviceClass != null
        && selects(deviceClass, card);
  }

  boolean isInUse(Card card) {
    return card.poolIsSound()
        && !isTainted(card)
        && all("nodes").stream().anyMatch(node -> isOpen(node) && reaches(node, card.reach()));
  }

  private boolean isOpen(JsonNode node) {
    JsonNode watch =
        objects.getOrDefault("watches/" + node.get("name").asString(), node.path("none"));
    return !node.get("unschedulable").asBoolean()
        && watch.path("state").asString("Live").equals("Live")
        && !watch.has("draining");
  }

  /** The node selectors of these tests name one rack. */
  private static boolean reaches(JsonNode node, JsonNode reach) {
    return reach.has("nodeSelector")
        ? reach.at("/nodeSelector/matchExpressions/0/values/0").equals(node.at("/labels/rack"))
        : reach.has("allNodes") || node.get("name").equals(reach.get("nodeName"));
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
