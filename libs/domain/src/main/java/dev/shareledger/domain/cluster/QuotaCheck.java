package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.Accounts;
import dev.shareledger.domain.quota.Bill;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.domain.refusal.QuotaExcess;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.workload.Qos;
import dev.shareledger.domain.workload.QuotaScope;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Totals;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** A check of its own for one namespace, which counts a bill beside what this one has. */
  QuotaCheck with(String namespace, Bill bill) {
    QuotaCheck check = new QuotaCheck(state, batch);
    check.admitted.charge(namespace, admitted.of(namespace));
    check.admitted.charge(namespace, bill);
    return check;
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

  /** What a pod costs from its creation until it has finished. */
  static Bill billOf(Pod pod) {
    Bill bill = new Bill();
    if (!pod.phase().finished()) {
      Sizes sizes = pod.charged();
      bill.addPod(traitsOf(pod), pod.totalAt(sizes), Totals.limits(pod.spec(), sizes));
    }
    return bill;
  }

  private static QuotaScope.Traits traitsOf(Pod pod) {
    return new QuotaScope.Traits(
        Qos.of(pod.desired()) == Qos.BEST_EFFORT,
        pod.spec().hasDeadline(),
        pod.spec().priorityClassName());
  }

  /** Counts a new pod. As in Kubernetes, it must state the CPU and memory that a quota limits. */
  @Nullable Refusal admit(Pod pod) {
    for (ResourceQuota quota :
        pod.desired().pod() == null ? quotasOf(pod.namespace()) : List.<ResourceQuota>of()) {
      for (String name :
          quota.scopes().stream().allMatch(scope -> scope.holds(traitsOf(pod)))
              ? quota.hard().keySet()
              : Set.<String>of()) {
        String silent = firstSilent(pod, QuotaKey.parse(name));
        if (silent != null) {
          return Refusal.of(
              Reason.QUOTA_EXCEEDED,
              "Quota "
                  + quota.name()
                  + " of namespace "
                  + pod.namespace()
                  + " limits "
                  + name
                  + ", so container "
                  + silent
                  + " must state it.");
        }
      }
    }
    return admit(pod.namespace(), billOf(pod));
  }

  private static @Nullable String firstSilent(Pod pod, @Nullable QuotaKey key) {
    String[] parts =
        key == null || key.type() != QuotaKey.Type.POD ? new String[0] : key.name().split("\\.", 2);
    if (parts.length < 2 || !Resources.COMPUTE.contains(parts[1])) {
      return null;
    }
    return pod.desired().containers().entrySet().stream()
        .filter(
            each ->
                !(parts[0].equals("limits") ? each.getValue().limits() : each.getValue().requests())
                    .containsKey(parts[1]))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(null);
  }

  /** How much is used under each of a quota's keys that counts claims or pods. */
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
                used.put(
                    name,
                    hard.withValue(bill.under(key, quota.scopes(), check::extendedNameOf).value()));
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
        Quantity needed =
            key == null ? Quantity.ZERO : bill.under(key, quota.scopes(), this::extendedNameOf);
        // A namespace that is over one limit may still have what that does not count.
        if (key != null && needed.signum() > 0) {
          Quantity used =
              hard.withValue(before.under(key, quota.scopes(), this::extendedNameOf).value());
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
