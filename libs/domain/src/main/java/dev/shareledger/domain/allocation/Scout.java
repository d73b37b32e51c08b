package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.request.ClaimSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the room that a waiting claim could have if every holder left, and other earmarks
 * stayed.
 */
public final class Scout {
  /** Devices on one node, and how many of them the claim could not have now. */
  public record Find(String node, List<Earmark.Part> parts, int blocked) {}

  private static final int NODES_TO_COMPARE = 8;

  private final ClaimSpec claim;
  private final DeviceIndex index;
  private final Walk walk;

  Scout(ClaimSpec claim, DeviceIndex index, Walk walk) {
    this.claim = claim;
    this.index = index;
    this.walk = walk;
  }

  /** Whether a search has run out of steps, so that finding nothing proves nothing. */
  public boolean isUndecided() {
    return walk.isUndecided();
  }

  /** Among the least loaded nodes, the one where the fewest holders must leave. */
  public @Nullable Find best(@Nullable String pinned) {
    Scope scope = new Scope(pinned == null ? null : Set.of(pinned), NodeChoice.SPREAD, View.IDLE);
    return search(scope, "", NODES_TO_COMPARE, this::fitsNow).stream()
        .min(Comparator.comparingInt(Find::blocked))
        .orElse(null);
  }

  /** On the node of an earmark, with the same devices if they still do. */
  public @Nullable Find again(Earmark earmark) {
    Set<DeviceId> kept =
        earmark.parts().stream().map(Earmark.Part::deviceId).collect(Collectors.toSet());
    Scope scope = new Scope(Set.of(earmark.node()), NodeChoice.FIRST, View.IDLE);
    return first(search(scope, "", 1, pick -> kept.contains(pick.member().offer().id())));
  }

  /** On the next node by name, starting again after the last. */
  public @Nullable Find after(String node, @Nullable String pinned) {
    Scope scope = new Scope(pinned == null ? null : Set.of(pinned), NodeChoice.FIRST, View.IDLE);
    Find later = first(search(scope, node + '\0', 1, this::fitsNow));
    return later == null ? first(search(scope, "", 1, this::fitsNow)) : later;
  }

  private static @Nullable Find first(List<Find> finds) {
    return finds.isEmpty() ? null : finds.get(0);
  }

  private List<Find> search(Scope scope, String from, int most, Predicate<Pick> preferred) {
    return walk.find(claim, scope, from, most, preferred).stream()
        .map(found -> findOf(found.node(), found.picks()))
        .toList();
  }

  private Find findOf(String node, List<Pick> picks) {
    List<Earmark.Part> parts = new ArrayList<>();
    int blocked = 0;
    // Admin access too needs its counters and capacity to be free at the moment of its grant.
    for (Pick pick : picks) {
      DeviceId id = pick.member().offer().id();
      parts.add(
          new Earmark.Part(
              id.driver(),
              id.pool(),
              id.device(),
              // On an isolated device, another tenant's share of the rest would shut the claim out.
              pick.member().standing().condition().divides()
                  && !pick.member().selected().isolated(),
              Grants.amountsOf(pick)));
      blocked += fitsNow(pick) ? 0 : 1;
    }
    return new Find(node, parts, blocked);
  }

  private boolean fitsNow(Pick pick) {
    return index.supply().standingOf(pick.member().selected(), View.NOW).fit(pick.way().request())
        instanceof Fit.Grant;
  }
}
