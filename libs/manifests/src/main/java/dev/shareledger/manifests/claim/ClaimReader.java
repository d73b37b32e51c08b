package dev.shareledger.manifests.claim;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Reads one ResourceClaim or ResourceClaimTemplate. A result is meaningful only if no fault was
 * recorded.
 */
public final class ClaimReader {
  public static final String KIND = "ResourceClaim";
  // Kubernetes cuts a prefix short, so that a generated name still fits in a label's value.
  private static final int MAX_GENERATED_LENGTH = 63;
  private static final int MAX_CONSUMERS = 256;
  private static final Shape TEMPLATE = Shape.of("apiVersion", "kind", "metadata", "spec");
  private static final Shape CLAIM = TEMPLATE.with("status");
  private static final Shape TEMPLATE_SPEC = Shape.of("metadata", "spec");
  // Go writes "creationTimestamp: null" here, and so kubectl prints it.
  private static final Shape CLAIM_METADATA =
      Shape.of("labels", "annotations").refusing("each claim gets its own", "creationTimestamp");
  private static final Shape STATUS = Shape.of("allocation", "reservedFor", "devices", "ledger");

  private final Field root;
  private final Field metadata;
  private final DraVersion version;
  private final CelSelectors selectors;

  public ClaimReader(Field root, DraVersion version, CelSelectors selectors) {
    this.root = root;
    this.metadata = root.get("metadata");
    this.version = version;
    this.selectors = selectors;
  }

  /** A claim that is to be allocated in the route's namespace. */
  public ClaimDraft requested(String route, Supplier<String> nameSuffix) {
    String chosen = nameOrGenerated(CLAIM.check(root).get("metadata"), nameSuffix);
    Metadata.checkNamespace(metadata, route);
    ClaimDraft claim = draft(route, chosen);
    Field allocation = allocation();
    if (allocation.isSet()) {
      allocation.reject(
          "the claim is allocated already; adopt it through /apply (shareledger apply), or remove"
              + " its status to have it allocated afresh");
    }
    return claim;
  }

  /** A claim that is to be kept, or adopted if it has an allocation. */
  public ClaimManifest applied(String fallbackNamespace, String source) {
    Field name = CLAIM.check(root).get("metadata").get("name");
    boolean onlyPrefix = !name.isGiven() && metadata.get("generateName").isGiven();
    if (onlyPrefix) {
      name.reject(
          "is required to apply a claim; generateName works only when one is allocated (shareledger allocate)");
    }
    ClaimDraft claim =
        draft(
            Metadata.namespaceOr(metadata, fallbackNamespace),
            onlyPrefix ? "" : NameForm.DNS_SUBDOMAIN.required(name));
    Field allocation = allocation().anyObject();
    return new ClaimManifest(
        claim, allocation.isSet() ? AllocationReader.read(allocation, claim.spec()) : null, source);
  }

  /** A template that is to be kept. */
  public Manifest template(String fallbackNamespace, String source) {
    String name = NameForm.DNS_SUBDOMAIN.required(TEMPLATE.check(root).get("metadata").get("name"));
    String namespace = Metadata.namespaceOr(metadata, fallbackNamespace);
    Metadata kept = Metadata.read(metadata);
    Field spec = TEMPLATE_SPEC.check(root.get("spec"));
    Map<String, String> claimLabels =
        Metadata.labels(CLAIM_METADATA.check(spec.get("metadata")), Set.of());
    // Kubernetes would take it for a claim of nothing, but a slip in indenting is far likelier.
    spec.get("spec").requirePresent();
    ClaimSpec claimSpec = new ClaimSpecReader(version, selectors).read(spec.get("spec"));
    return new Manifest(
        new ClaimTemplate(namespace, name, kept.labels(), claimLabels, claimSpec),
        kept.uid(),
        source);
  }

  /** A claim made from a template that is not kept. */
  public ClaimDraft fromTemplate(String route, Supplier<String> nameSuffix) {
    Metadata.checkNamespace(metadata, route);
    ClaimTemplate template = (ClaimTemplate) template(route, "").object();
    return new ClaimDraft(
        route,
        generated(template.name() + "-", nameSuffix),
        null,
        template.claimLabels(),
        template.spec());
  }

  /** The name that {@code metadata.generateName} gives. */
  public static String generated(String prefix, Supplier<String> nameSuffix) {
    String suffix = nameSuffix.get();
    return prefix.substring(0, Math.min(prefix.length(), MAX_GENERATED_LENGTH - suffix.length()))
        + suffix;
  }

  private ClaimDraft draft(String namespace, String name) {
    Metadata kept = Metadata.read(metadata);
    ClaimSpec spec = new ClaimSpecReader(version, selectors).read(root.get("spec"));
    return new ClaimDraft(namespace, name, kept.uid(), kept.labels(), spec);
  }

  private Field allocation() {
    Field status = STATUS.check(root.get("status"));
    Field consumers = status.get("reservedFor");
    if (!consumers.items(MAX_CONSUMERS).isEmpty() && !status.get("allocation").isSet()) {
      consumers.tolerance().reject("needs status.allocation; remove the status");
    }
    return status.get("allocation");
  }

  /** The object's name, or one made from its {@code generateName}. */
  public static String nameOrGenerated(Field metadata, Supplier<String> nameSuffix) {
    Field name = metadata.get("name");
    Field prefix = metadata.get("generateName");
    return name.isGiven() || !prefix.isGiven()
        ? NameForm.DNS_SUBDOMAIN.required(name)
        : generated(NameForm.NAME_PREFIX.required(prefix), nameSuffix);
  }
}
