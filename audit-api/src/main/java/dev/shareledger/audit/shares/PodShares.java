package dev.shareledger.audit.shares;

import dev.shareledger.audit.events.EventPage;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Finds the shares that the pods of one name were placed with. */
final class PodShares {
  private static final int MAX_EVENTS = 10_000;

  private PodShares() {}

  static Set<String> idsOf(Reading reading, Filters filters) {
    Map<String, List<Long>> placements = new HashMap<>();
    Set<Long> known = new HashSet<>();
    Set<String> claims = new HashSet<>();
    Set<String> tenants = new HashSet<>();
    List<List<String>> groups = new ArrayList<>(filters.only(Term.POD).termGroups());
    // A mirror may see a pod's claim after the pod.
    groups.add(List.of(Term.TYPE.of("pod.placed"), Term.TYPE.of("pod.updated")));
    EventPage.forEach(
        reading,
        groups,
        MAX_EVENTS,
        event -> {
          JsonNode pod = LedgerJson.MAPPER.readTree(event.body()).at("/data/pod");
          for (JsonNode use : pod.at("/berth/claims")) {
            tenants.add(Term.TENANT.of(pod.path("namespace").asString()));
            claims.add(Term.CLAIM.of(use.path("claim").asString()));
            if (use.has("grant")) {
              known.add(use.get("grant").asLong());
            } else {
              placements
                  .computeIfAbsent(use.path("uid").asString(), unused -> new ArrayList<>())
                  .add(event.position());
            }
          }
        });
    // A claim keeps its UID from one grant to the next. A pod had the last one before its
    // placement.
    Map<String, NavigableMap<Long, List<String>>> grants =
        claims.isEmpty() ? Map.of() : grantsOf(reading, tenants, claims);
    Set<String> ids = new HashSet<>();
    grants
        .values()
        .forEach(
            byPosition ->
                byPosition.forEach(
                    (position, shares) ->
                        ids.addAll(known.contains(position) ? shares : List.of())));
    grants.forEach(
        (uid, byPosition) ->
            placements.getOrDefault(uid, List.of()).stream()
                .map(byPosition::floorEntry)
                .filter(Objects::nonNull)
                .forEach(grant -> ids.addAll(grant.getValue())));
    return ids;
  }

  /** The ShareIDs of each grant, by its claim's UID and its position. */
  private static Map<String, NavigableMap<Long, List<String>>> grantsOf(
      Reading reading, Set<String> tenants, Set<String> claims) {
    Map<String, NavigableMap<Long, List<String>>> grants = new HashMap<>();
    EventPage.forEach(
        reading,
        List.of(
            List.copyOf(tenants), List.copyOf(claims), List.of(Term.TYPE.of("share.allocated"))),
        MAX_EVENTS,
        event -> {
          JsonNode grant = LedgerJson.MAPPER.readTree(event.body()).path("data");
          grants
              .computeIfAbsent(grant.at("/claim/uid").asString(), unused -> new TreeMap<>())
              .put(
                  event.position(),
                  grant
                      .path("shares")
                      .valueStream()
                      .map(share -> share.path("id").asString())
                      .toList());
        });
    return grants;
  }
}
