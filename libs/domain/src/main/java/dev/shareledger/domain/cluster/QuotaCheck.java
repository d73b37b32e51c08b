package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.Accounts;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.domain.refusal.QuotaExcess;
import dev.shareledger.domain.refusal.Refusal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds what one decision charges against the quotas. Each charge counts those before it. */
public final class QuotaCheck {
  private final ClusterState state;
  private final Inventory batch;
  private final Accounts admitted = new Accounts();

  QuotaCheck(ClusterState state) {
    this(state, new Inventory());
  }

  /** Takes the objects that the same command applies. */
  QuotaCheck(ClusterState state, Inventory batch) {
    this.state = state;
    this.batch = batch;
  }

  /** What shares cost at their grant. */
  static Bill billOf(List<Share> shares) {
    Bill bill = new Bill();
    for (Share share : shares) {
      if (!share.adminAccess()) {
        bill.addCapacity(share.deviceClass(), share.driver(), share.granted());
      }
    }
    return bill;
  }

  /** How much is used under each of a quota's keys that counts claims. */
  public static Map<String, Quantity> used(ClusterState state, ResourceQuota quota) {
    QuotaCheck check = new QuotaCheck(state);
    Bill bill = state.accounts().of(quota.namespace());
    Map<String, Quantity> used = new TreeMap<>();
    quota
        .hard()
        .forEach(
            (name, hard) -> {
              QuotaKey key = QuotaKey.parse(name);
              if (key != null) {
                used.put(name, hard.withValue(bill.under(key, check::extendedNameOf).value()));
              }
            });
    return used;
  }

  /** Counts the bill, or says which limit it would pass. */
  @Nullable Refusal admit(String namespace, Bill bill) {
    Collection<ResourceQuota> quotas = quotasOf(namespace);
    if (quotas.isEmpty()) {
      return null;
    }
    Bill before = state.accounts().of(namespace);
    before.add(admitted.of(namespace));
    for (ResourceQuota quota : quotas) {
      for (Map.Entry<String, Quantity> limit : quota.hard().entrySet()) {
        QuotaKey key = QuotaKey.parse(limit.getKey());
        Quantity hard = limit.getValue();
        Quantity needed = key == null ? Quantity.ZERO : bill.under(key, this::extendedNameOf);
        // A namespace that is over one limit may still have what that does not count.
        if (key != null && needed.signum() > 0) {
          Quantity used = hard.withValue(before.under(key, this::extendedNameOf).value());
          if (used.plus(needed).exceeds(hard)) {
            return refusal(
                namespace, new QuotaExcess(quota.name(), limit.getKey(), hard, used, needed));
          }
        }
      }
    }
    admitted.charge(namespace, bill);
    return null;
  }

  private Collection<ResourceQuota> quotasOf(String namespace) {
    SortedMap<String, ResourceQuota> quotas = new TreeMap<>();
    for (Inventory inventory : List.of(state.inventory(), batch)) {
      inventory
          .allIn(Kind.RESOURCE_QUOTA, namespace)
          .forEach(stored -> quotas.put(stored.object().name(), (ResourceQuota) stored.object()));
    }
    return quotas.values();
  }

  private String extendedNameOf(String deviceClass) {
    Inventory holder =
        batch.find(Kind.DEVICE_CLASS, deviceClass) == null ? state.inventory() : batch;
    DeviceClass found = holder.find(Kind.DEVICE_CLASS, deviceClass, DeviceClass.class);
    return found == null ? "" : requireNonNullElse(found.extendedResourceName(), "");
  }

  private static Refusal refusal(String namespace, QuotaExcess excess) {
    return Refusal.of(
        excess,
        "Quota "
            + excess.quota()
            + " of namespace "
            + namespace
            + " allows "
            + excess.hard()
            + " of "
            + excess.key()
            + ": "
            + excess.used()
            + " is used, and this needs "
            + excess.needed()
            + " more."
            + (isOfCapacity(excess) ? " Shares count until their drivers have let go." : ""));
  }

  /** Whether it was found at the grant, so that a claim may wait for it to pass. */
  static boolean isOfCapacity(QuotaExcess excess) {
    return requireNonNull(QuotaKey.parse(excess.key())).type() == QuotaKey.Type.CAPACITY;
  }
}
