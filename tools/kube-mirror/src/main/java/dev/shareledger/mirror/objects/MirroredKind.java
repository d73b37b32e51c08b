package dev.shareledger.mirror.objects;

import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.mirror.ObjectRef;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A kind that the ledger keeps.
 *
 * @param group empty for the core group
 * @param versions those that the ledger reads, the best first
 */
public record MirroredKind(
    String name, String plural, boolean namespaced, String group, List<String> versions) {
  private static final String DRA = "resource.k8s.io";
  private static final List<String> V1 = List.of("v1");
  private static final List<String> DRA_VERSIONS = List.of("v1", "v1beta2", "v1beta1");

  public static final MirroredKind NODE = of(Kind.NODE);
  public static final MirroredKind NAMESPACE = of(Kind.NAMESPACE);
  public static final MirroredKind CLAIM =
      new MirroredKind(ObjectRef.CLAIM, "resourceclaims", true, DRA, DRA_VERSIONS);
  public static final MirroredKind POD = new MirroredKind(ObjectRef.POD, "pods", true, "", V1);

  /** Each comes after those that it refers to. */
  public static final List<MirroredKind> ALL =
      Stream.concat(Stream.of(Kind.values()).map(MirroredKind::of), Stream.of(CLAIM, POD)).toList();

  private static MirroredKind of(Kind kind) {
    String group =
        switch (kind) {
          case NAMESPACE, NODE, RESOURCE_QUOTA, LIMIT_RANGE, PERSISTENT_VOLUME, VOLUME_CLAIM -> "";
          case DEVICE_CLASS, RESOURCE_SLICE, DEVICE_TAINT_RULE, CLAIM_TEMPLATE -> DRA;
          case RUNTIME_CLASS -> "node.k8s.io";
          case PRIORITY_CLASS, POD_GROUP -> "scheduling.k8s.io";
          case DISRUPTION_BUDGET -> "policy";
          case CSI_NODE, CSI_DRIVER, STORAGE_CLASS -> "storage.k8s.io";
        };
    List<String> versions =
        switch (kind) {
          case DEVICE_TAINT_RULE -> List.of("v1", "v1beta2", "v1alpha3");
          case POD_GROUP -> List.of("v1alpha2");
          default -> group.equals(DRA) ? DRA_VERSIONS : V1;
        };
    return new MirroredKind(kind.toString(), kind.plural(), kind.isNamespaced(), group, versions);
  }

  /** By its name or its plural, in any case. */
  public static Optional<MirroredKind> named(String word) {
    return ALL.stream()
        .filter(kind -> kind.name.equalsIgnoreCase(word) || kind.plural.equalsIgnoreCase(word))
        .findAny();
  }

  /** Custom resources have names such as Node and PodGroup too, so the group must match. */
  public static Optional<MirroredKind> ofObject(KubeObject object) {
    String group = object.apiVersion().substring(0, Math.max(0, object.apiVersion().indexOf('/')));
    return ALL.stream()
        .filter(kind -> kind.name.equals(object.kind()) && kind.group.equals(group))
        .findAny();
  }

  /** The names of the kinds that are not among these. */
  public static List<String> otherThan(Collection<MirroredKind> kinds) {
    return ALL.stream().filter(kind -> !kinds.contains(kind)).map(MirroredKind::name).toList();
  }

  public String apiVersion(String version) {
    return group.isEmpty() ? version : group + "/" + version;
  }

  /** The object's name in the ledger. */
  public String keyOf(KubeObject object) {
    String namespace = object.namespace().isEmpty() ? "default" : object.namespace();
    return namespaced ? namespace + "/" + object.name() : object.name();
  }
}
