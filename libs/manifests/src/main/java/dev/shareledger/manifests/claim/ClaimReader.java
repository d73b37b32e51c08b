package dev.shareledger.manifests.claim;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a ResourceClaim that is to be allocated. */
public final class ClaimReader {
  static final String KIND = "ResourceClaim";

  // Kubernetes cuts a prefix short, so that a generated name still fits in a label's value.
  private static final int MAX_GENERATED_LENGTH = 63;
  private static final Shape CLAIM = Shape.of("apiVersion", "kind", "metadata", "spec", "status");
  private static final Shape STATUS =
      Shape.of("devices", "ledger")
          .refusing(
              "remove the status to have the claim allocated afresh", "allocation", "reservedFor");

  private ClaimReader() {}

  /**
   * The result is meaningful only if no fault was recorded.
   *
   * @return null if this is not a claim of a version that can be read
   */
  public static @Nullable ClaimDraft read(
      Field root, String namespace, Supplier<String> nameSuffix, CelSelectors selectors) {
    if (!root.requireObject()) {
      return null;
    }
    String kind = root.get("kind").requiredText();
    if (kind != null && !kind.equals(KIND)) {
      root.get("kind").rejectValue("must be " + KIND);
      return null;
    }
    String apiVersion = root.get("apiVersion").requiredText();
    DraVersion version = apiVersion == null ? null : DraVersion.of(root, apiVersion);
    if (version == null) {
      return null;
    }
    Field metadata = CLAIM.check(root).get("metadata");
    String name = name(metadata, nameSuffix);
    checkNamespace(metadata.get("namespace"), namespace);
    Metadata kept = Metadata.read(metadata);
    ClaimSpec spec = ClaimSpecReader.read(root.get("spec"), version, selectors);
    STATUS.check(root.get("status"));
    return new ClaimDraft(namespace, name, kept.uid(), kept.labels(), spec);
  }

  /** How errors name the object, such as {@code ResourceClaim/training}. */
  public static String describe(Field root) {
    String kind = root.get("kind").excerpt();
    String name = root.get("metadata").get("name").excerpt();
    return (kind.isEmpty() ? KIND : kind) + (name.isEmpty() ? "" : "/" + name);
  }

  private static String name(Field metadata, Supplier<String> nameSuffix) {
    Field name = metadata.get("name");
    Field generateName = metadata.get("generateName");
    if (name.isGiven() || !generateName.isGiven()) {
      return NameForm.DNS_SUBDOMAIN.required(name);
    }
    String prefix = NameForm.NAME_PREFIX.required(generateName);
    String suffix = nameSuffix.get();
    return prefix.substring(0, Math.min(prefix.length(), MAX_GENERATED_LENGTH - suffix.length()))
        + suffix;
  }

  private static void checkNamespace(Field field, String route) {
    NameForm.DNS_LABEL.check(field, route);
    String given = field.nonEmptyText();
    if (given != null && !given.equals(route)) {
      field.rejectValue("differs from the namespace of the request, " + Excerpt.quoted(route));
    }
  }
}
