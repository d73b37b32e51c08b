package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.ResourceLists;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Reads and writes RuntimeClasses and PriorityClasses, which have no {@code spec}. */
final class PodClasses {
  static final Shape RUNTIME =
      Shape.of("apiVersion", "kind", "metadata", "handler", "overhead", "scheduling");
  static final Shape PRIORITY =
      Shape.of("apiVersion", "kind", "metadata", "value", "globalDefault")
          .with("description", "preemptionPolicy");

  private static final int MAX_PRIORITY = 1_000_000_000;
  private static final String NEVER = "Never";
  private static final String PREEMPT = "PreemptLowerPriority";
  private static final Shape OVERHEAD = Shape.of("podFixed");
  private static final Shape SCHEDULING = Shape.of("nodeSelector", "tolerations");

  private PodClasses() {}

  static RuntimeClass runtime(Field root, String name, Map<String, String> labels) {
    Field scheduling = SCHEDULING.check(root.get("scheduling"));
    return new RuntimeClass(
        name,
        labels,
        NameForm.DNS_LABEL.required(root.get("handler")),
        ResourceLists.ofContainer(OVERHEAD.check(root.get("overhead")).get("podFixed")),
        Metadata.labelMap(scheduling.get("nodeSelector")),
        Taints.readPodTolerations(scheduling.get("tolerations")));
  }

  static PriorityClass priority(Field root, String name, Map<String, String> labels) {
    Integer builtIn = PriorityClass.BUILT_IN.get(name);
    Field valueField = root.get("value");
    long value =
        requireNonNullElse(
            builtIn == null
                ? valueField.integer(Integer.MIN_VALUE, MAX_PRIORITY)
                : valueField.integer(),
            0L);
    boolean globalDefault = root.get("globalDefault").isTrue();
    if (builtIn == null && name.startsWith("system-")) {
      root.get("metadata")
          .get("name")
          .rejectValue("must not begin with system-, which is kept for the built-in classes");
    } else if (builtIn != null && value != builtIn) {
      valueField.reject(value + " must be " + builtIn + " for " + name);
    } else if (builtIn != null && globalDefault) {
      root.get("globalDefault").rejectValue("must be false for " + name);
    }
    return new PriorityClass(
        name,
        labels,
        (int) value,
        globalDefault,
        NEVER.equals(Choices.optional(root.get("preemptionPolicy"), List.of(PREEMPT, NEVER))));
  }

  static void write(JsonGenerator out, RuntimeClass runtime) {
    out.writeStringProperty("handler", runtime.handler());
    if (!runtime.overhead().isEmpty()) {
      out.writeObjectPropertyStart("overhead");
      Output.map(out, "podFixed", runtime.overhead());
      out.writeEndObject();
    }
    if (!runtime.nodeSelector().isEmpty() || !runtime.tolerations().isEmpty()) {
      out.writeObjectPropertyStart("scheduling");
      Output.mapUnlessEmpty(out, "nodeSelector", runtime.nodeSelector());
      Taints.writeTolerations(out, runtime.tolerations());
      out.writeEndObject();
    }
  }

  static void write(JsonGenerator out, PriorityClass priority) {
    out.writeNumberProperty("value", priority.value());
    Output.flagIfTrue(out, "globalDefault", priority.globalDefault());
    out.writeStringProperty("preemptionPolicy", priority.neverPreempts() ? NEVER : PREEMPT);
  }
}
