package dev.shareledger.command.rest;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.PodReadings;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.value.Page;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which page of pods is wanted.
 *
 * @param placedIn the namespaces whose pods are listed even if they do not wait
 */
record PodList(
    Scope scope,
    Scope placedIn,
    Paging paging,
    @Nullable String node,
    @Nullable String phase,
    boolean proposed) {
  static final Set<String> PARAMETERS =
      Query.names(Paging.PARAMETERS, "node", "phase", "waiting", "proposed");
  private static final String UNKNOWN = "Unknown";
  private static final List<String> PHASES =
      Stream.concat(Stream.of(Phase.values()).map(Phase::toString), Stream.of(UNKNOWN)).toList();
  // Bounds the writer's time for one page, where few pods pass the filters.
  private static final int MAX_SCANNED = 5_000;

  static PodList of(Scope scope, Scope readable, Query query) {
    String node = query.text("node");
    return new PodList(
        scope,
        query.flag("waiting") ? Scope.NONE : readable,
        Paging.of(query, "pods", Listing.NAMESPACED_KEY),
        node == null ? null : Inputs.subdomain("node", node),
        query.oneOf("phase", PHASES),
        query.flag("proposed"));
  }

  /** Without the reasons that pods wait, which take a search. */
  Page<PodView> read(ClusterState state) {
    int scanned = node == null && phase == null ? paging.limit() : MAX_SCANNED;
    // A cursor has a key, so no pod is even looked at that the caller may not read.
    Scope whole =
        scope.only() == null
            ? placedIn
            : new Scope(scope.only().stream().filter(placedIn::covers).collect(Collectors.toSet()));
    NavigableMap<String, Pod> found =
        Listing.gather(
            whole,
            paging.key(),
            scanned,
            proposed ? state.pods()::pageProposing : state.pods()::page,
            Pod::key);
    if (!whole.equals(scope) && !proposed) {
      found.putAll(
          Listing.gather(scope, paging.key(), scanned, state.pods()::pageWaiting, Pod::key));
    }
    Page<Pod> seen = Page.first(scanned, found);
    List<PodView> items =
        seen.items().stream()
            .filter(pod -> node == null || node.equals(pod.node()))
            .map(pod -> PodReadings.viewOf(state, pod))
            .filter(
                view ->
                    phase == null
                        || phase.equals(view.nodeLost() ? UNKNOWN : view.pod().phase().toString()))
            .limit(paging.limit() + 1L)
            .toList();
    return new Page<>(items, seen.last()).cut(paging.limit(), PodList::keyOf);
  }

  static String keyOf(PodView view) {
    return view.pod().key();
  }
}
