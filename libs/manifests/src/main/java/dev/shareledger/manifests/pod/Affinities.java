package dev.shareledger.manifests.pod;

import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NodeSelectors;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The fields of a pod's spec that say which nodes it may go to. */
final class Affinities {
  static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

  private static final Shape AFFINITY = Shape.of("nodeAffinity", "podAffinity", "podAntiAffinity");
  private static final Shape NODE_AFFINITY = Shape.of(REQUIRED, PREFERRED);

  private Affinities() {}

  static Affinity read(Field spec) {
    Field ofNodes = NODE_AFFINITY.check(AFFINITY.check(spec.get("affinity")).get("nodeAffinity"));
    return new Affinity(
        Metadata.labelMap(spec.get("nodeSelector")),
        ofNodes.get(REQUIRED).tolerance().read(NodeSelectors::readTerms).orElse(List.of()),
        Taints.readPodTolerations(spec.get("tolerations")));
  }

  static void write(JsonGenerator out, Affinity affinity) {
    Output.mapUnlessEmpty(out, "nodeSelector", affinity.nodeSelector());
    if (!affinity.terms().isEmpty()) {
      out.writeObjectPropertyStart("affinity");
      out.writeObjectPropertyStart("nodeAffinity");
      NodeSelectors.writeTerms(out, REQUIRED, affinity.terms());
      out.writeEndObject();
      out.writeEndObject();
    }
    Taints.writeTolerations(out, affinity.tolerations());
  }
}
