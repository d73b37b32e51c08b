package dev.shareledger.manifests.schema;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.VolumeId;
import dev.shareledger.manifests.document.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The volume sources that were built into Kubernetes, and now count against a storage driver. */
public final class VolumeSources {
  private static final int MAX_HANDLE_LENGTH = 512;

  private record Source(String field, String handle, String plugin) {
    String driver() {
      return VolumeId.driverOf("kubernetes.io/" + plugin);
    }
  }

  private static final List<Source> MIGRATED =
      List.of(
          new Source("awsElasticBlockStore", "volumeID", "aws-ebs"),
          new Source("azureDisk", "diskURI", "azure-disk"),
          new Source("cinder", "volumeID", "cinder"),
          new Source("gcePersistentDisk", "pdName", "gce-pd"),
          new Source("portworxVolume", "volumeID", "portworx-volume"),
          new Source("vsphereVolume", "volumePath", "vsphere-volume"));

  private VolumeSources() {}

  public static List<String> fields() {
    return MIGRATED.stream().map(Source::field).toList();
  }

  /** That of a pod's volume or of a PersistentVolume's spec; null if it has none of them. */
  public static @Nullable VolumeId read(Field volume) {
    return MIGRATED.stream()
        .filter(source -> volume.get(source.field()).isSet())
        .findFirst()
        .map(
            source ->
                new VolumeId(
                    source.driver(),
                    handle(volume.get(source.field()).anyObject().get(source.handle()))))
        .orElse(null);
  }

  public static String handle(Field field) {
    String handle = requireNonNullElse(field.requiredText(), "");
    if (handle.length() > MAX_HANDLE_LENGTH) {
      field.rejectValue("is longer than " + MAX_HANDLE_LENGTH + " characters");
    }
    return handle;
  }

  /** Writes the property that reads back as this. */
  public static void write(JsonGenerator out, VolumeId id) {
    MIGRATED.stream()
        .filter(source -> source.driver().equals(id.driver()))
        .forEach(source -> Output.map(out, source.field(), Map.of(source.handle(), id.handle())));
  }

  /** The class that a claim names: null for the default one, and empty for none. */
  public static @Nullable String classOf(Field claim) {
    Field older =
        claim.get("metadata").get("annotations").entry("volume.beta.kubernetes.io/storage-class");
    Field field = older.isPresent() ? older : claim.get("spec").get("storageClassName");
    return field.isPresent()
        ? requireNonNullElse(NameForm.DNS_SUBDOMAIN.optional(field), "")
        : null;
  }
}
