package dev.shareledger.domain.device;

import dev.shareledger.domain.value.Sparse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The nodes from which a device can be used: one by name, those that a selector picks, or all. */
public record Reach(
    @Nullable String nodeName, @Nullable NodeSelector nodeSelector, @Sparse boolean allNodes) {
  public static final Reach ALL = new Reach(null, null, true);

  public Reach {
    if ((nodeName == null ? 0 : 1) + (nodeSelector == null ? 0 : 1) + (allNodes ? 1 : 0) != 1) {
      throw new IllegalArgumentException("a reach has one of nodeName, nodeSelector and allNodes");
    }
  }

  public static Reach of(String node) {
    return new Reach(node, null, false);
  }

  public static Reach of(NodeSelector selector) {
    return new Reach(null, selector, false);
  }

  public boolean includes(String node, Map<String, String> labels) {
    return nodeSelector == null
        ? allNodes || node.equals(nodeName)
        : nodeSelector.matches(node, labels);
  }
}
