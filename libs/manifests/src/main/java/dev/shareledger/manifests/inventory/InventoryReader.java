package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Selectors;
import dev.shareledger.manifests.schema.Shape;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one object of a kind that can be applied. */
public final class InventoryReader {
  private static final Shape DRA_OBJECT = Shape.of("apiVersion", "kind", "metadata", "spec");
  private static final Shape CORE_OBJECT = DRA_OBJECT.with("status");
  private static final Shape CLASS_SPEC =
      Shape.of("selectors", "extendedResourceName")
          .refusing("no configuration is passed to drivers", "config");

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
    boolean core = isCore(kind);
    if (core && !apiVersion.equals("v1")) {
      root.get("apiVersion").reject(Excerpt.quoted(apiVersion) + " is not supported; use v1");
      return null;
    }
    DraVersion version = core ? DraVersion.V1 : DraVersion.of(root, apiVersion);
    if (version == null) {
      return null;
    }
    if (kind == Kind.CLAIM_TEMPLATE) {
      return new ClaimReader(root, version, selectors).template(namespace, source);
    }
    (core ? CORE_OBJECT : DRA_OBJECT).check(root);
    NameForm form = kind == Kind.NAMESPACE ? NameForm.DNS_LABEL : NameForm.DNS_SUBDOMAIN;
    String name = form.required(root.get("metadata").get("name"));
    Metadata metadata = Metadata.read(root.get("metadata"));
    Map<String, String> labels = metadata.labels();
    InventoryObject object =
        switch (kind) {
          case NAMESPACE -> new Namespace(name, labels);
          case NODE -> NodeReader.read(root, name, labels);
          case DEVICE_CLASS -> deviceClass(root.get("spec"), name, labels, selectors);
          case RESOURCE_SLICE -> SliceReader.read(root.get("spec"), name, labels, version);
          default -> throw new IllegalArgumentException("no reader for " + kind);
        };
    return new Manifest(object, metadata.uid(), source);
  }

  static boolean isCore(Kind kind) {
    return kind == Kind.NAMESPACE || kind == Kind.NODE;
  }

  private static DeviceClass deviceClass(
      Field spec, String name, Map<String, String> labels, CelSelectors selectors) {
    CLASS_SPEC.check(spec);
    return new DeviceClass(
        name,
        labels,
        Selectors.read(spec.get("selectors"), selectors),
        NameForm.EXTENDED_RESOURCE.optional(spec.get("extendedResourceName")));
  }
}
