package dev.shareledger.command.rest;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.PodReadings;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.value.Page;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.manifests.claim.LifeWriter;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Which page of claims is wanted. Allocated, pending and ended ones are one list, in name order.
 */
record ClaimList(Scope scope, Paging paging, @Nullable String state) {
  static final Set<String> PARAMETERS = Query.names(Paging.PARAMETERS, "state");

  private static final String ALLOCATED = "Allocated";
  private static final String WAITING = "Waiting";
  private static final String PENDING = "Pending";
  private static final List<String> STATES =
      List.of(ALLOCATED, WAITING, PENDING, "Releasing", "Failed");

  // Bounds the writer's time for one page, where the state that is asked for is rare.
  private static final int MAX_SCANNED = 1_000;

  /** A claim in any state. */
  record Item(String key, String state, Consumer<JsonGenerator> writer) {}

  static ClaimList of(Scope scope, Query query) {
    return new ClaimList(
        scope, Paging.of(query, "claims", Listing.NAMESPACED_KEY), query.oneOf("state", STATES));
  }

  Page<Item> read(ClusterState cluster) {
    int scanned = state == null || state.equals(ALLOCATED) ? paging.limit() : MAX_SCANNED;
    NavigableMap<String, Item> found = new TreeMap<>();
    boolean ofPending = WAITING.equals(state) || PENDING.equals(state);
    if (!ofPending && !ALLOCATED.equals(state)) {
      // One whose name has been taken again is listed as the newer claim.
      gather(cluster.claims()::pageEnded, scanned)
          .forEach(
              (key, claim) ->
                  found.put(
                      key,
                      isSuperseded(cluster, claim)
                          ? new Item(key, "", out -> {})
                          : item(cluster, key, claim, null)));
    }
    if (state == null || state.equals(ALLOCATED)) {
      gather(cluster.claims()::page, scanned)
          .forEach(
              (key, claim) ->
                  found.put(key, item(cluster, key, claim, cluster.claims().targetOf(claim))));
    }
    if (state == null || ofPending) {
      Listing.gather(
              scope,
              paging.key(),
              scanned,
              cluster.pending()::page,
              each -> Claims.key(each.claim().namespace(), each.claim().name()))
          .forEach((key, claim) -> found.put(key, item(key, claim)));
    }
    Page<Item> seen = Page.first(scanned, found);
    List<Item> items =
        seen.items().stream().filter(item -> state == null || state.equals(item.state())).toList();
    return new Page<>(items, seen.last()).cut(paging.limit(), Item::key);
  }

  private Map<String, Claim> gather(Listing.Source<Claim> source, int scanned) {
    return Listing.gather(
        scope, paging.key(), scanned, source, claim -> Claims.key(claim.namespace(), claim.name()));
  }

  private static boolean isSuperseded(ClusterState cluster, Claim ended) {
    return cluster.claims().find(ended.namespace(), ended.name()) != null
        || cluster.pending().find(ended.namespace(), ended.name()) != null;
  }

  private static Item item(ClusterState cluster, String key, Claim claim, @Nullable Claim target) {
    List<Reservation> reservedFor = PodReadings.reservationsOf(cluster, claim);
    return new Item(
        key,
        LifeWriter.stateOf(claim),
        out -> ManifestWriter.write(out, claim, target, reservedFor, false));
  }

  /** Without the reason that it waits, which takes a search. */
  private static Item item(String key, PendingClaim claim) {
    return new Item(
        key,
        claim.ticket() == null ? PENDING : WAITING,
        out -> ManifestWriter.write(out, claim, false, more -> {}));
  }
}
