package dev.shareledger.domain.pod;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What only a mirror keeps of a pod.
 *
 * @param claimNames the claim that each of its templates has yielded
 * @param extendedClaim the claim that serves its extended resources, if any
 * @param unjudged the fields that may keep it off a node, and that the ledger does not model
 */
public record Sighting(
    @Sparse Map<String, String> claimNames,
    @Nullable String extendedClaim,
    @Sparse List<Berth.Extended> extended,
    @Sparse List<String> unjudged) {
  /** The one such field that keeps other pods away too. */
  public static final String ANTI_AFFINITY =
      "spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution";

  public Sighting {
    claimNames = Sorted.copyOf(claimNames);
    extended = List.copyOf(extended);
    unjudged = unjudged.stream().distinct().sorted().toList();
  }
}
