package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.domain.workload.QuotaScope;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a ResourceQuota. */
final class Quotas {
  private static final int MAX_KEYS = 256;
  private static final Shape SPEC = Shape.of("hard", "scopes", "scopeSelector");

  /** Kubernetes' other keys that have no slash. They count nothing that the ledger has. */
  private static final Set<String> OF_OTHER_THINGS =
      Set.of(
          "configmaps",
          "persistentvolumeclaims",
          "replicationcontrollers",
          "requests.storage",
          "resourcequotas",
          "secrets",
          "services",
          "services.loadbalancers",
          "services.nodeports");

  private Quotas() {}

  static ResourceQuota read(Field spec, String namespace, String name, Map<String, String> labels) {
    List<QuotaScope> scopes = QuotaScopes.read(SPEC.check(spec));
    Map<String, Quantity> hard = new HashMap<>();
    for (Field entry : spec.get("hard").entries(MAX_KEYS)) {
      entry
          .tolerance()
          .read(given -> limit(given, scopes))
          .ifPresent(amount -> hard.put(entry.key(), amount));
    }
    return new ResourceQuota(namespace, name, labels, hard, scopes);
  }

  private static Quantity limit(Field entry, List<QuotaScope> scopes) {
    QuotaKey key = checked(entry);
    Quantity amount = requireNonNullElse(entry.requiredAmount(), Quantity.ZERO);
    if (key != null) {
      checkLimit(entry, key, amount, scopes);
    }
    return amount;
  }

  private static void checkLimit(
      Field entry, QuotaKey key, Quantity amount, List<QuotaScope> scopes) {
    boolean ofPods = key.type() == QuotaKey.Type.POD;
    boolean ofNodes = ofPods && !key.name().equals(Resources.PODS);
    if (!scopes.isEmpty() && !ofPods && key.type() != QuotaKey.Type.EXTENDED) {
      entry.reject("counts claims, which no scope matches; put it in a quota without scopes");
    } else if (ofNodes
        && scopes.stream().anyMatch(scope -> scope.name().equals(QuotaScopes.BEST_EFFORT))) {
      entry.reject("cannot be limited in the scope BestEffort, which only counts pods");
    } else if (!ofNodes && key.type() != QuotaKey.Type.CAPACITY && amount.value().scale() > 0) {
      entry.rejectValue("must be a whole number");
    }
  }

  /** A slip in a key that is meant for claims or pods must not leave them without a limit. */
  private static @Nullable QuotaKey checked(Field entry) {
    QuotaKey key = QuotaKey.parse(entry.key());
    if (key == null || key.type() == QuotaKey.Type.EXTENDED) {
      if (entry
          .key()
          .toLowerCase(Locale.ROOT)
          .matches(".*(deviceclass|resourceclaims?\\b|shareledger).*")) {
        entry.reject(
            Excerpt.quoted(entry.key())
                + " must be "
                + QuotaKey.CLAIMS
                + ", <class>.deviceclass.resource.k8s.io/devices or <class>.deviceclass.shareledger.dev/<capacity>");
      } else if (!entry.key().contains("/") && !OF_OTHER_THINGS.contains(entry.key())) {
        entry.reject(
            Excerpt.quoted(entry.key())
                + " must be a key that Kubernetes defines, such as pods, requests.cpu or limits.memory");
      } else {
        NameForm.LABEL_KEY.key(entry);
      }
    } else if (key.type() == QuotaKey.Type.POD) {
      NameForm.LABEL_KEY.key(entry);
    } else if (key.type() != QuotaKey.Type.CLAIMS) {
      NameForm.DNS_SUBDOMAIN.check(entry, key.name());
      if (key.type() == QuotaKey.Type.CAPACITY) {
        NameForm.DEVICE_KEY.check(entry, key.capacity());
      }
    }
    return key;
  }
}
