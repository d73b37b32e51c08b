package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.pod.PodClaims;
import dev.shareledger.manifests.schema.Shape;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Reads and writes the spec of a PodGroup. */
final class PodGroups {
  private static final int MAX_CLAIMS = 4;
  private static final String OWN_PRIORITY = "each pod has its own priority";
  private static final Shape SPEC =
      Shape.of(
              "schedulingPolicy",
              "resourceClaims",
              "podGroupTemplateRef",
              "disruptionMode",
              "priority")
          .refusing("the ledger does not keep a group within a topology", "schedulingConstraints")
          .refusing(OWN_PRIORITY, "priorityClassName");
  private static final Shape POLICY = Shape.of("basic", "gang");
  private static final Shape GANG = Shape.of("minCount");

  private PodGroups() {}

  static PodGroup read(Field spec, String namespace, String name, Map<String, String> labels) {
    Field policy = POLICY.check(SPEC.check(spec).get("schedulingPolicy"));
    Field gang = GANG.check(policy.get("gang"));
    if (gang.isPresent() == policy.get("basic").anyObject().isPresent()) {
      policy.reject("must have exactly one of basic and gang");
    }
    // The API server fills in a priority of 0.
    if (requireNonNullElse(spec.get("priority").integer(), 0L) != 0) {
      spec.get("priority").tolerance().rejectValue("is not supported; " + OWN_PRIORITY);
    }
    Field mode = spec.get("disruptionMode");
    if (mode.isSet() && !"Pod".equals(mode.excerpt())) {
      mode.tolerance().rejectValue("is not supported; preemption takes a group's pods one by one");
    }
    Long minCount =
        gang.isPresent()
            ? gang.get("minCount").requirePresent().integer(1, PodGroup.MAX_GANG)
            : null;
    return new PodGroup(
        namespace,
        name,
        labels,
        PodClaims.read(spec, MAX_CLAIMS),
        minCount == null ? null : minCount.intValue());
  }

  static void write(JsonGenerator out, PodGroup group) {
    Integer minCount = group.minCount();
    out.writeObjectPropertyStart("schedulingPolicy");
    out.writeObjectPropertyStart(minCount == null ? "basic" : "gang");
    if (minCount != null) {
      out.writeNumberProperty("minCount", minCount.intValue());
    }
    out.writeEndObject();
    out.writeEndObject();
    PodClaims.write(out, group.claims());
  }
}
