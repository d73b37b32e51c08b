package dev.shareledger.domain.workload;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One scope of a ResourceQuota.
 *
 * @param name as Kubernetes spells it; one that is about something else than these holds no pod
 * @param operator of a scope selector; {@code Exists} for a plain scope
 */
public record QuotaScope(String name, NodeSelector.Operator operator, @Sparse List<String> values) {
  /** All that scopes can tell pods apart by. */
  public record Traits(boolean bestEffort, boolean hasDeadline, @Nullable String priorityClass) {}

  public QuotaScope {
    values = List.copyOf(values);
  }

  public boolean holds(Traits pod) {
    return switch (name) {
      case "BestEffort" -> pod.bestEffort();
      case "NotBestEffort" -> !pod.bestEffort();
      case "Terminating" -> pod.hasDeadline();
      case "NotTerminating" -> !pod.hasDeadline();
      case "PriorityClass" ->
          new NodeSelector.Requirement(name, operator, values).isMetBy(pod.priorityClass());
      default -> false;
    };
  }
}
