package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a ResourceQuota. */
final class Quotas {
  private static final int MAX_KEYS = 256;
  private static final Shape SPEC = Shape.of("hard", "scopes", "scopeSelector");

  private Quotas() {}

  static ResourceQuota read(
      Field root, String fallbackNamespace, String name, Map<String, String> labels) {
    Field spec = SPEC.check(root.get("spec"));
    boolean scoped = spec.get("scopes").isSet() || spec.get("scopeSelector").isSet();
    Map<String, Quantity> hard = new HashMap<>();
    for (Field entry : spec.get("hard").entries(MAX_KEYS)) {
      QuotaKey key = checked(entry);
      Quantity amount = entry.requiredAmount();
      if (key != null && scoped && key.type() != QuotaKey.Type.EXTENDED) {
        entry.reject("counts claims, which no scope matches; put it in a quota without scopes");
      } else if (key != null
          && key.type() != QuotaKey.Type.CAPACITY
          && amount != null
          && amount.value().scale() > 0) {
        entry.rejectValue("must be a whole number");
      }
      // A quota with scopes is about some pods only, so its limits must not bind claims.
      if (amount != null && !(scoped && key != null)) {
        hard.put(entry.key(), amount);
      }
    }
    String namespace = NameForm.DNS_LABEL.optional(root.get("metadata").get("namespace"));
    return new ResourceQuota(requireNonNullElse(namespace, fallbackNamespace), name, labels, hard);
  }

  /** A slip in a key that is meant for claims must not leave them without a limit. */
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
      } else {
        NameForm.LABEL_KEY.key(entry);
      }
    } else if (key.type() != QuotaKey.Type.CLAIMS) {
      NameForm.DNS_SUBDOMAIN.check(entry, key.name());
      if (key.type() == QuotaKey.Type.CAPACITY) {
        NameForm.DEVICE_KEY.check(entry, key.capacity());
      }
    }
    return key;
  }
}
