package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.ResourceLists;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads what decides anything about a node, and drops the rest of its status. */
final class NodeReader {
  private static final int MAX_TAINTS = 256;

  private static final Set<String> EFFECTS = Set.of("NoSchedule", "PreferNoSchedule", "NoExecute");
  // Checked by name, because a misspelt "unschedulable" would leave a cordoned node in use.
  private static final Shape SPEC =
      Shape.of("unschedulable", "taints")
          .with("podCIDR", "podCIDRs", "providerID", "externalID", "configSource");
  private static final Shape TAINT = Shape.of("key", "value", "effect", "timeAdded");

  private NodeReader() {}

  static Node read(Field root, String name, Map<String, String> labels) {
    Field spec = SPEC.check(root.get("spec"));
    boolean unschedulable = spec.get("unschedulable").isTrue();
    List<Node.Taint> taints = taints(spec.get("taints"));
    Field status = root.get("status").anyObject();
    Map<String, Quantity> capacity = ResourceLists.any(status.get("capacity"));
    Field allocatable = status.get("allocatable");
    return new Node(
        name,
        labels,
        unschedulable,
        taints,
        capacity,
        allocatable.isPresent() ? ResourceLists.any(allocatable) : capacity);
  }

  private static List<Node.Taint> taints(Field list) {
    List<Node.Taint> taints = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Field taint : list.items(MAX_TAINTS)) {
      if (!taint.requireObject()) {
        continue;
      }
      String key = NameForm.LABEL_KEY.required(TAINT.check(taint).get("key"));
      String value = NameForm.LABEL_VALUE.optional(taint.get("value"));
      String effect = taint.get("effect").requiredText();
      if (effect == null) {
        continue;
      }
      if (!EFFECTS.contains(effect)) {
        taint
            .get("effect")
            .tolerance()
            .rejectValue("must be NoSchedule, PreferNoSchedule or NoExecute");
        continue;
      } else if (!seen.add(key + ":" + effect)) {
        taint.reject(Excerpt.quoted(key + ":" + effect) + " is given twice");
      }
      taints.add(new Node.Taint(key, value, effect));
    }
    return taints;
  }
}
