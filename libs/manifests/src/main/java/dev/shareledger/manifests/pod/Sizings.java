package dev.shareledger.manifests.pod;

import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.ResourceLists;
import dev.shareledger.manifests.schema.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The {@code resources} of containers and of whole pods, wherever they appear. */
final class Sizings {
  /** In each of a pod's two lists. */
  static final int MAX_CONTAINERS = 64;

  static final Shape WITH_CLAIMS = Shape.of("requests", "limits", "claims");

  private static final Shape OF_POD =
      Shape.of("requests", "limits").refusing("only a container can use a claim", "claims");

  private Sizings() {}

  /** The caller has checked its shape. */
  static Resources read(Field resources) {
    return new Resources(
        ResourceLists.ofContainer(resources.get("requests")),
        ResourceLists.ofContainer(resources.get("limits")));
  }

  /** Null if it names nothing. */
  static @Nullable Resources readOfPod(Field resources) {
    Resources read = read(OF_POD.check(resources));
    return read.equals(Resources.NONE) ? null : read;
  }

  /** Writes the property {@code resources}, unless it is null. */
  static void write(JsonGenerator out, @Nullable Resources resources) {
    if (resources != null) {
      out.writeObjectPropertyStart("resources");
      amounts(out, resources);
      out.writeEndObject();
    }
  }

  static void amounts(JsonGenerator out, Resources resources) {
    Output.mapUnlessEmpty(out, "requests", resources.requests());
    Output.mapUnlessEmpty(out, "limits", resources.limits());
  }

  /** Writes the properties that the body of a resize has. */
  static void write(JsonGenerator out, Sizes sizes) {
    Output.objects(
        out,
        "containers",
        List.copyOf(sizes.containers().keySet()),
        name -> {
          out.writeStringProperty("name", name);
          write(out, sizes.of(name));
        });
    write(out, sizes.pod());
  }
}
