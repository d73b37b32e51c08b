package dev.shareledger.domain.inventory;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;

/**
 * Where the volumes of unbound claims will come from.
 *
 * @param topologies of which a node must meet one; empty for any node
 */
public record StorageClass(
    String name,
    Map<String, String> labels,
    String provisioner,
    @Sparse List<NodeSelector> topologies,
    @Sparse boolean isDefault)
    implements InventoryObject {
  public static final String DEFAULT = "storageclass.kubernetes.io/is-default-class";

  public StorageClass {
    labels = Sorted.copyOf(labels);
    topologies = List.copyOf(topologies);
  }

  public boolean reaches(Node node) {
    return NodeSelector.anyOf(topologies, node.name(), node.labels());
  }

  @Override
  public Kind kind() {
    return Kind.STORAGE_CLASS;
  }
}
