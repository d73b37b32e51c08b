package dev.shareledger.domain.workload;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;

/**
 * The nodes that a pod may go to, leaving room aside.
 *
 * @param terms of its required node affinity, of which a node must meet one; empty for none
 */
public record Affinity(
    @Sparse Map<String, String> nodeSelector,
    @Sparse List<NodeSelector> terms,
    @Sparse List<Toleration> tolerations) {
  public static final Affinity ANY = new Affinity(Map.of(), List.of(), List.of());

  public Affinity {
    nodeSelector = Sorted.copyOf(nodeSelector);
    terms = List.copyOf(terms);
    tolerations = List.copyOf(tolerations);
  }

  public boolean selects(String node, Map<String, String> labels) {
    return labels.entrySet().containsAll(nodeSelector.entrySet())
        && NodeSelector.anyOf(terms, node, labels);
  }

  public boolean tolerates(Taint taint) {
    return tolerations.stream().anyMatch(toleration -> toleration.tolerates(taint));
  }
}
