package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.gibibytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Folds stored events as plain JSON, with no code of the product's, and asserts the invariants. */
final class LogChecker {
  record Grant(String claim, String device, long gibibytes, boolean shared) {}

  private final Map<String, Long> totals = new HashMap<>();
  private final Map<String, Grant> live = new HashMap<>();
  private final Set<String> granted = new HashSet<>();
  private final Map<String, JsonNode> commandsByReference = new HashMap<>();
  private long size;
  private String previous = "";
  private Instant time = Instant.EPOCH;

  long size() {
    return size;
  }

  /** By ShareID. */
  Map<String, Grant> live() {
    return live;
  }

  Set<String> everGranted() {
    return granted;
  }

  /** The last event of the command that had this {@code ?reference=}, or null. */
  JsonNode eventOf(String reference) {
    return commandsByReference.get(reference);
  }

  void add(byte[] bytes) throws NoSuchAlgorithmException {
    JsonNode event = JsonMapper.shared().readTree(bytes);
    assertThat(Long.parseLong(event.get("sequence").asString())).as("no gap").isEqualTo(size++);
    assertThat(event.path("prevhash").asString("")).as("the chain").isEqualTo(previous);
    MessageDigest leaf = MessageDigest.getInstance("SHA-256");
    leaf.update((byte) 0);
    previous = Base64.getEncoder().encodeToString(leaf.digest(bytes));
    assertThat(Instant.parse(event.get("time").asString())).isAfterOrEqualTo(time);
    time = Instant.parse(event.get("time").asString());
    if (event.has("reference") && event.has("commandend")) {
      assertThat(commandsByReference.put(event.get("reference").asString(), event))
          .as("applied twice: %s", event)
          .isNull();
    }
    JsonNode data = event.get("data");
    switch (event.get("type").asString()) {
      case "dev.shareledger.resourceslice.applied.v1" -> publish(data.get("object"), true);
      case "dev.shareledger.resourceslice.deleted.v1" -> publish(data.get("object"), false);
      case "dev.shareledger.share.allocated.v1" ->
          data.get("shares").forEach(share -> grant(data.get("claim"), share));
      case "dev.shareledger.share.released.v1" ->
          column(data.get("shares"), "/id")
              .forEach(id -> assertThat(live.remove(id)).as("freed twice: %s", event).isNotNull());
      default -> assertThat(data.has("charges")).isFalse();
    }
  }

  private void publish(JsonNode slice, boolean present) {
    String pool = slice.requiredAt("/pool/name").asString() + "/";
    totals.keySet().removeIf(device -> device.startsWith(pool));
    if (present) {
      for (JsonNode device : slice.get("devices")) {
        totals.put(
            pool + device.get("name").asString(),
            gibibytes(device.requiredAt("/capacity/memory/value")));
      }
    }
  }

  private void grant(JsonNode claim, JsonNode share) {
    Grant grant =
        new Grant(
            claim.get("namespace").asString() + "/" + claim.get("name").asString(),
            share.get("pool").asString() + "/" + share.get("device").asString(),
            gibibytes(share.at("/granted/memory")),
            share.get("shared").asBoolean());
    assertThat(granted.add(share.get("id").asString())).as("a new ShareID").isTrue();
    live.put(share.get("id").asString(), grant);
    List<Grant> holders =
        live.values().stream().filter(other -> other.device().equals(grant.device())).toList();
    assertThat(totals).as("published devices").containsKey(grant.device());
    assertThat(allocated(grant.device()))
        .as("held by %s", holders)
        .isLessThanOrEqualTo(totals.get(grant.device()));
    assertThat(holders.size() == 1 || holders.stream().allMatch(Grant::shared))
        .as("held whole, but by %s", holders)
        .isTrue();
    assertThat(grant.gibibytes()).isGreaterThanOrEqualTo(gibibytes(share.at("/requested/memory")));
  }

  private long allocated(String device) {
    return live.values().stream()
        .filter(grant -> grant.device().equals(device))
        .mapToLong(Grant::gibibytes)
        .sum();
  }

  /** The total and the allocated amount of each published device. */
  Map<String, List<Long>> capacity() {
    Map<String, List<Long>> capacity = new HashMap<>();
    totals.forEach((device, total) -> capacity.put(device, List.of(total, allocated(device))));
    return capacity;
  }
}
