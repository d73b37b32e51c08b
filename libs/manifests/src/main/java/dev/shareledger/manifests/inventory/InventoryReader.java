package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one object of a kind that can be applied. */
public final class InventoryReader {
  private static final Shape OBJECT = Shape.of("apiVersion", "kind", "metadata", "spec");
  private static final Shape WITH_STATUS = OBJECT.with("status");

  private final Field root;
  private final String apiVersion;
  private final CelSelectors selectors;

  public InventoryReader(Field root, String apiVersion, CelSelectors selectors) {
    this.root = root;
    this.apiVersion = apiVersion;
    this.selectors = selectors;
  }

  /**
   * The result is meaningful only if no fault was recorded.
   *
   * @param namespace for an object that needs one and names none
   * @return null if the version is not one that can be read
   */
  public @Nullable Manifest read(Kind kind, String namespace, String source) {
    DraVersion version = version(kind);
    if (version == null) {
      return null;
    }
    if (kind == Kind.CLAIM_TEMPLATE) {
      return new ClaimReader(root, version, selectors).template(namespace, source);
    }
    shapeOf(kind).check(root);
    NameForm form = kind == Kind.NAMESPACE ? NameForm.DNS_LABEL : NameForm.DNS_SUBDOMAIN;
    String name = form.required(root.get("metadata").get("name"));
    Metadata metadata =
        Metadata.read(
            root.get("metadata"), kind == Kind.DEVICE_CLASS ? DeviceClasses.SETTINGS : Set.of());
    Map<String, String> labels = metadata.labels();
    if (!root.tolerance().applies()) {
      checkSwitches(kind, labels);
    }
    Field spec = root.get("spec");
    String within =
        kind.isNamespaced() ? Metadata.namespaceOr(root.get("metadata"), namespace) : "";
    InventoryObject object =
        switch (kind) {
          case NAMESPACE -> new Namespace(name, labels);
          case DISRUPTION_BUDGET -> DisruptionBudgets.read(spec, within, name, labels);
          case CSI_NODE -> StorageKinds.node(spec, name, labels);
          case CSI_DRIVER -> StorageKinds.driver(spec, name, labels);
          case STORAGE_CLASS -> StorageKinds.storageClass(root, name, labels);
          case PERSISTENT_VOLUME -> StorageKinds.volume(spec, name, labels);
          case VOLUME_CLAIM -> StorageKinds.claim(root, within, name, labels);
          case RUNTIME_CLASS -> PodClasses.runtime(root, name, labels);
          case PRIORITY_CLASS -> PodClasses.priority(root, name, labels);
          case LIMIT_RANGE -> LimitRanges.read(spec, within, name, labels);
          case POD_GROUP -> PodGroups.read(spec, within, name, labels);
          case RESOURCE_QUOTA -> Quotas.read(spec, within, name, labels);
          case NODE -> NodeReader.read(root, name, labels);
          case DEVICE_CLASS -> DeviceClasses.read(root, name, labels, selectors);
          case RESOURCE_SLICE -> SliceReader.read(spec, name, labels, version);
          case DEVICE_TAINT_RULE -> TaintRules.read(spec, name, labels, apiVersion, selectors);
          case CLAIM_TEMPLATE -> throw new IllegalStateException("a template was read above");
        };
    return new Manifest(object, metadata.uid(), source);
  }

  private void checkSwitches(Kind kind, Map<String, String> labels) {
    List<String> switches =
        kind == Kind.NAMESPACE
            ? List.of(Sharing.LABEL, Nomination.LABEL)
            : kind == Kind.PRIORITY_CLASS ? List.of(Nomination.LABEL) : List.of();
    switches.stream()
        .filter(labels::containsKey)
        .forEach(
            label ->
                Choices.required(
                    root.get("metadata").get("labels").entry(label),
                    List.of(Sharing.ON, Sharing.OFF)));
  }

  private static Shape shapeOf(Kind kind) {
    return switch (kind) {
      case RUNTIME_CLASS -> PodClasses.RUNTIME;
      case PRIORITY_CLASS -> PodClasses.PRIORITY;
      case DEVICE_CLASS, RESOURCE_SLICE, CLAIM_TEMPLATE, LIMIT_RANGE, CSI_DRIVER -> OBJECT;
      case STORAGE_CLASS -> StorageKinds.STORAGE_CLASS;
      case NAMESPACE,
          NODE,
          RESOURCE_QUOTA,
          DEVICE_TAINT_RULE,
          POD_GROUP,
          DISRUPTION_BUDGET,
          CSI_NODE,
          PERSISTENT_VOLUME,
          VOLUME_CLAIM ->
          WITH_STATUS;
    };
  }

  /** The one {@code apiVersion} of a kind; null for those of DRA, which have several. */
  static @Nullable String onlyVersion(Kind kind) {
    return switch (kind) {
      case NAMESPACE, NODE, RESOURCE_QUOTA, LIMIT_RANGE, PERSISTENT_VOLUME, VOLUME_CLAIM -> "v1";
      case DISRUPTION_BUDGET -> "policy/v1";
      case CSI_NODE, CSI_DRIVER, STORAGE_CLASS -> "storage.k8s.io/v1";
      case RUNTIME_CLASS -> "node.k8s.io/v1";
      case PRIORITY_CLASS -> "scheduling.k8s.io/v1";
      case POD_GROUP -> "scheduling.k8s.io/v1alpha2";
      case DEVICE_CLASS, RESOURCE_SLICE, CLAIM_TEMPLATE, DEVICE_TAINT_RULE -> null;
    };
  }

  /** The shape to read; kinds that have only one count as v1. Null with a fault recorded. */
  private @Nullable DraVersion version(Kind kind) {
    String only = onlyVersion(kind);
    if (only == null && kind != Kind.DEVICE_TAINT_RULE) {
      return DraVersion.of(root, apiVersion);
    }
    List<String> versions = only != null ? List.of(only) : TaintRules.VERSIONS;
    if (versions.contains(apiVersion)) {
      return DraVersion.V1;
    }
    root.get("apiVersion")
        .reject(
            Excerpt.quoted(apiVersion)
                + " is not supported; use "
                + Choices.listed(versions, "or"));
    return null;
  }
}
