package dev.shareledger.command.rest;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.value.Page;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Which page of claims is wanted. Allocated and pending ones are one list, in name order. */
record ClaimList(Scope scope, Paging paging, @Nullable String state) {
  static final Set<String> PARAMETERS = Query.names(Paging.PARAMETERS, "state");

  private static final String ALLOCATED = "Allocated";
  private static final String WAITING = "Waiting";
  private static final String PENDING = "Pending";

  // Bounds the writer's time for one page, where the state that is asked for is rare.
  private static final int MAX_SCANNED = 1_000;

  /** A claim in any state. */
  record Item(String key, String state, Consumer<JsonGenerator> writer) {}

  static ClaimList of(Scope scope, Query query) {
    return new ClaimList(
        scope,
        Paging.of(query, "claims", Listing.NAMESPACED_KEY),
        query.oneOf("state", List.of(ALLOCATED, WAITING, PENDING)));
  }

  Page<Item> read(ClusterState cluster) {
    boolean onlyPending = state != null && !state.equals(ALLOCATED);
    int scanned = onlyPending ? MAX_SCANNED : paging.limit();
    NavigableMap<String, Item> found = new TreeMap<>();
    if (!onlyPending) {
      Listing.gather(
              scope,
              paging.key(),
              scanned,
              cluster.claims()::page,
              claim -> Claims.key(claim.namespace(), claim.name()))
          .forEach((key, claim) -> found.put(key, item(key, claim)));
    }
    if (!ALLOCATED.equals(state)) {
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
    return items.size() > paging.limit()
        ? new Page<>(items.subList(0, paging.limit()), items.get(paging.limit() - 1).key())
        : new Page<>(items, seen.last());
  }

  private static Item item(String key, Claim claim) {
    return new Item(key, ALLOCATED, out -> ManifestWriter.write(out, claim, false));
  }

  /** Without the reason that it waits, which takes a search. */
  private static Item item(String key, PendingClaim claim) {
    return new Item(
        key,
        claim.ticket() == null ? PENDING : WAITING,
        out -> ManifestWriter.write(out, claim, false, more -> {}));
  }
}
