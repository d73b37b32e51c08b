package dev.shareledger.domain.quota;

import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.workload.QuotaScope;
import dev.shareledger.domain.workload.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Amounts of the things that quotas count. */
public final class Bill {
  private sealed interface Item {}

  private record OfClaims() implements Item {}

  private record OfDevices(String deviceClass) implements Item {}

  private record OfCapacity(String deviceClass, String driver, String capacity) implements Item {}

  /** The name is {@code pods}, or a resource after {@code requests.} or {@code limits.}. */
  private record OfPods(QuotaScope.Traits traits, String name) implements Item {}

  private final Map<Item, Quantity> amounts = new HashMap<>(4);

  /** What a claim costs from its creation, allocated or not. */
  public static Bill of(ClaimSpec spec) {
    Bill bill = new Bill();
    bill.add(new OfClaims(), Quantity.ONE);
    for (List<DeviceRequest> choices : spec.choices()) {
      Map<String, Long> largest = new HashMap<>(2);
      choices.forEach(
          choice ->
              largest.merge(
                  choice.deviceClassName(),
                  choice.all() ? ClaimSpec.MAX_RESULTS : choice.count(),
                  Math::max));
      largest.forEach(
          (deviceClass, count) -> bill.add(new OfDevices(deviceClass), Quantity.of(count)));
    }
    return bill;
  }

  public void addCapacity(String deviceClass, String driver, Map<String, Quantity> granted) {
    granted.forEach(
        (name, amount) ->
            add(
                new OfCapacity(deviceClass, driver, QualifiedNames.canonical(driver, name)),
                amount));
  }

  /** Takes a pod's totals, with its slot among its requests. */
  public void addPod(
      QuotaScope.Traits traits, Map<String, Quantity> requests, Map<String, Quantity> limits) {
    requests.forEach(
        (name, amount) ->
            add(
                new OfPods(traits, name.equals(Resources.PODS) ? name : "requests." + name),
                amount));
    limits.forEach((name, amount) -> add(new OfPods(traits, "limits." + name), amount));
  }

  public void add(Bill other) {
    other.amounts.forEach(this::add);
  }

  public void subtract(Bill other) {
    other.amounts.forEach((item, amount) -> add(item, Quantity.ZERO.minus(amount)));
  }

  private void add(Item item, Quantity amount) {
    amounts.compute(
        item,
        (unused, old) -> {
          Quantity sum = old == null ? amount : old.plus(amount);
          return sum.isZero() ? null : sum;
        });
  }

  public boolean isEmpty() {
    return amounts.isEmpty();
  }

  /**
   * How much of it a key counts, in a quota of these scopes.
   *
   * @param extendedNameOf the extended resource that a class stands for, or empty text
   */
  public Quantity under(
      QuotaKey key, List<QuotaScope> scopes, UnaryOperator<String> extendedNameOf) {
    Quantity sum = Quantity.ZERO;
    for (Map.Entry<Item, Quantity> entry : amounts.entrySet()) {
      boolean counts =
          entry.getKey() instanceof OfPods pods
              ? counts(key, pods) && scopes.stream().allMatch(scope -> scope.holds(pods.traits()))
              : scopes.isEmpty() && counts(key, entry.getKey(), extendedNameOf);
      sum = counts ? sum.plus(entry.getValue()) : sum;
    }
    return sum;
  }

  private static boolean counts(QuotaKey key, OfPods pods) {
    return key.type() == QuotaKey.Type.POD
        ? pods.name().equals(key.name())
        : key.type() == QuotaKey.Type.EXTENDED && pods.name().equals("requests." + key.name());
  }

  private static boolean counts(QuotaKey key, Item item, UnaryOperator<String> extendedNameOf) {
    return switch (key.type()) {
      case CLAIMS -> item instanceof OfClaims;
      case DEVICES -> item.equals(new OfDevices(key.name()));
      case EXTENDED ->
          item instanceof OfDevices devices
              && extendedNameOf.apply(devices.deviceClass()).equals(key.name());
      case CAPACITY ->
          item instanceof OfCapacity of
              && of.deviceClass().equals(key.name())
              && of.capacity().equals(QualifiedNames.canonical(of.driver(), key.capacity()));
      case POD -> false;
    };
  }
}
