package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pod with all that its status shows, as values that any thread may read.
 *
 * @param claims the allocations that it uses, for those that still stand
 * @param nodeLost whether its node is lost, so that its phase is not known
 * @param why why it does not fit now, if it waits and that was asked
 * @param victims those of its nomination that were still there. They may be any tenant's.
 */
public record PodView(
    Pod pod,
    List<Claim> claims,
    boolean nodeLost,
    Outcome.@Nullable Refused why,
    List<Pod> victims) {
  public PodView {
    claims = List.copyOf(claims);
    victims = List.copyOf(victims);
  }

  public PodView(Pod pod, List<Claim> claims, boolean nodeLost, Outcome.@Nullable Refused why) {
    this(pod, claims, nodeLost, why, List.of());
  }

  /** With only those of its victims that pass the test. */
  public PodView naming(Predicate<Pod> readable) {
    return new PodView(pod, claims, nodeLost, why, victims.stream().filter(readable).toList());
  }

  /** Never before all of its shares are enforced. */
  public boolean ready() {
    Berth berth = pod.berth();
    return berth != null
        && !nodeLost
        && pod.containersReady()
        && claims.size() == berth.claims().size()
        && claims.stream().allMatch(Claim::ready);
  }
}
