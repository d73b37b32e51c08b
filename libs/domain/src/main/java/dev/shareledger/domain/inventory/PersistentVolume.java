package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A volume that exists.
 *
 * @param source null if it takes no slot of any driver, as with NFS
 * @param terms of its node affinity, of which a node must meet one; empty for any node
 * @param claim the {@code <namespace>/<name>} of the claim that it is bound to, if any
 */
public record PersistentVolume(
    String name,
    Map<String, String> labels,
    @Nullable VolumeId source,
    @Sparse List<NodeSelector> terms,
    @Nullable String claim)
    implements InventoryObject {
  private static final List<String> PLACES =
      List.of("topology.kubernetes.io/zone", "topology.kubernetes.io/region");

  public PersistentVolume {
    labels = Sorted.copyOf(labels);
    terms = List.copyOf(terms);
  }

  /** Its zone and region labels bind too, as in Kubernetes, on a node that has either. */
  public boolean reaches(Node node) {
    return NodeSelector.anyOf(terms, node.name(), node.labels())
        && (PLACES.stream().noneMatch(node.labels()::containsKey)
            || PLACES.stream().allMatch(key -> lies(key, node)));
  }

  private boolean lies(String key, Node node) {
    String places = labels.get(key);
    return places == null || Arrays.asList(places.split("__")).contains(node.labels().get(key));
  }

  @Override
  public Kind kind() {
    return Kind.PERSISTENT_VOLUME;
  }
}
