package dev.shareledger.manifests.pod;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.domain.pod.Mount;
import dev.shareledger.domain.workload.PodVolume;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.VolumeSources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** Reads and writes those of a pod's volumes that may take a slot of its node. */
final class PodVolumes {
  private static final int MAX_COUNTED = 64;
  private static final Shape BY_CLAIM = Shape.of("claimName", "readOnly");
  private static final Shape EPHEMERAL = Shape.of("volumeClaimTemplate");

  private PodVolumes() {}

  static List<PodVolume> read(Field spec) {
    List<PodVolume> volumes = new ArrayList<>(0);
    Set<String> names = new HashSet<>();
    for (Field each : spec.get("volumes").objects(Integer.MAX_VALUE)) {
      Field claim = BY_CLAIM.check(each.get("persistentVolumeClaim"));
      Field ephemeral = EPHEMERAL.check(each.get("ephemeral"));
      VolumeId source = VolumeSources.read(each);
      if (claim.isPresent() || ephemeral.isPresent() || source != null) {
        volumes.add(
            new PodVolume(
                NameForm.DNS_LABEL.unique(each.get("name"), names, "volume"),
                claim.isPresent() ? NameForm.DNS_SUBDOMAIN.required(claim.get("claimName")) : null,
                source,
                ephemeral.isPresent()
                    ? VolumeSources.classOf(
                        ephemeral.get("volumeClaimTemplate").requirePresent().anyObject())
                    : null));
      }
    }
    if (volumes.size() > MAX_COUNTED) {
      spec.get("volumes")
          .reject("has " + volumes.size() + " persistent volumes; the limit is " + MAX_COUNTED);
    }
    return volumes;
  }

  static void write(JsonGenerator out, List<PodVolume> volumes) {
    Output.objectsUnlessEmpty(
        out,
        "volumes",
        volumes,
        volume -> {
          out.writeStringProperty("name", volume.name());
          if (volume.source() != null) {
            VolumeSources.write(out, volume.source());
          } else if (volume.claimName() != null) {
            Output.map(out, "persistentVolumeClaim", Map.of("claimName", volume.claimName()));
          } else {
            Map<String, String> claim =
                volume.storageClassName() == null
                    ? Map.of()
                    : Map.of("storageClassName", volume.storageClassName());
            out.writePOJOProperty(
                "ephemeral", Map.of("volumeClaimTemplate", Map.of("spec", claim)));
          }
        });
  }

  /** Writes the volumes that exist and take a slot, each as it is to be attached. */
  static void writeAttachable(JsonGenerator out, List<Mount> mounts) {
    Output.objectsUnlessEmpty(
        out,
        "volumes",
        mounts.stream()
            .filter(mount -> mount.id() != null && mount.awaits() == null)
            .distinct()
            .toList(),
        mount -> {
          VolumeId id = requireNonNull(mount.id());
          out.writeStringProperty("driver", id.driver());
          out.writeStringProperty("volume", requireNonNullElse(mount.volume(), id.handle()));
          out.writeStringProperty("handle", id.handle());
        });
  }
}
