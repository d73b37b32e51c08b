package dev.shareledger.domain.command;

import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.workload.PodDraft;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pod to apply. With {@code spec.nodeName} it is adopted as it stands, and otherwise queued.
 *
 * @param phase from its status, for one that is adopted
 * @param claimNames from its status: the claim that each of its templates has yielded
 * @param extendedClaim from its status: the claim that serves its extended resources, if any
 * @param source how errors name it
 */
public record PodManifest(
    PodDraft pod,
    Phase phase,
    Map<String, String> claimNames,
    @Nullable String extendedClaim,
    List<Berth.Extended> extended,
    String source) {
  public PodManifest {
    claimNames = Sorted.copyOf(claimNames);
    extended = List.copyOf(extended);
  }

  public static PodManifest of(PodDraft pod, String source) {
    return new PodManifest(pod, Phase.PENDING, Map.of(), null, List.of(), source);
  }
}
