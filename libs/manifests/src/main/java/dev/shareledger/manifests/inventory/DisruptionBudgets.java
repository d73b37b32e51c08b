package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NodeSelectors;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Shape;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Reads and writes the spec of a PodDisruptionBudget. */
final class DisruptionBudgets {
  private static final Shape SPEC =
      Shape.of("selector", "minAvailable", "maxUnavailable", "unhealthyPodEvictionPolicy");

  private DisruptionBudgets() {}

  static DisruptionBudget read(
      Field spec, String namespace, String name, Map<String, String> labels) {
    Field selector = SPEC.check(spec).get("selector");
    String least = bound(spec.get("minAvailable"));
    String most = bound(spec.get("maxUnavailable"));
    if (least != null && most != null) {
      spec.get("maxUnavailable").rejectValue("cannot be given with minAvailable");
    }
    return new DisruptionBudget(
        namespace,
        name,
        labels,
        selector.isPresent() ? NodeSelectors.readOfLabels(selector) : null,
        least,
        most);
  }

  private static @Nullable String bound(Field field) {
    String text = field.textOrNumber();
    if (text != null && !text.matches("0|[1-9][0-9]{0,8}|(100|[1-9]?[0-9])%")) {
      field.rejectValue("must be a whole number from 0 up, or from 0% to 100%");
    }
    return text;
  }

  static void write(JsonGenerator out, DisruptionBudget budget) {
    if (budget.selector() != null) {
      out.writeObjectPropertyStart("selector");
      NodeSelectors.write(out, "matchExpressions", budget.selector());
      out.writeEndObject();
    }
    write(out, "minAvailable", budget.minAvailable());
    write(out, "maxUnavailable", budget.maxUnavailable());
  }

  private static void write(JsonGenerator out, String name, @Nullable String bound) {
    if (bound == null || bound.endsWith("%")) {
      Output.textUnlessNull(out, name, bound);
    } else {
      out.writeNumberProperty(name, Long.parseLong(bound));
    }
  }
}
