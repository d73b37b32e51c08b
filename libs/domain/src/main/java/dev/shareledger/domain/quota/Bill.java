package dev.shareledger.domain.quota;

import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Amounts of the things that quotas count. */
public final class Bill {
  /** Claims if it has no class, devices if it has no driver, and otherwise one capacity. */
  private record Item(String deviceClass, String driver, String capacity) {}

  private static final Item CLAIMS = new Item("", "", "");

  private final Map<Item, Quantity> amounts = new HashMap<>(4);

  /** What a claim costs from its creation, allocated or not. */
  public static Bill of(ClaimSpec spec) {
    Bill bill = new Bill();
    bill.add(CLAIMS, Quantity.ONE);
    for (List<DeviceRequest> choices : spec.choices()) {
      Map<String, Long> largest = new HashMap<>(2);
      choices.forEach(
          choice ->
              largest.merge(
                  choice.deviceClassName(),
                  choice.all() ? ClaimSpec.MAX_RESULTS : choice.count(),
                  Math::max));
      largest.forEach(
          (deviceClass, count) -> bill.add(new Item(deviceClass, "", ""), Quantity.of(count)));
    }
    return bill;
  }

  public void addCapacity(String deviceClass, String driver, Map<String, Quantity> granted) {
    granted.forEach(
        (name, amount) ->
            add(new Item(deviceClass, driver, QualifiedNames.canonical(driver, name)), amount));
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
   * How much of it a key counts.
   *
   * @param extendedNameOf the extended resource that a class stands for, or empty text
   */
  public Quantity under(QuotaKey key, UnaryOperator<String> extendedNameOf) {
    Quantity sum = Quantity.ZERO;
    for (Map.Entry<Item, Quantity> entry : amounts.entrySet()) {
      Item item = entry.getKey();
      boolean devices = item.driver().isEmpty() && !item.equals(CLAIMS);
      boolean counts =
          switch (key.type()) {
            case CLAIMS -> item.equals(CLAIMS);
            case DEVICES -> devices && item.deviceClass().equals(key.name());
            case EXTENDED -> devices && extendedNameOf.apply(item.deviceClass()).equals(key.name());
            case CAPACITY ->
                item.deviceClass().equals(key.name())
                    && item.capacity()
                        .equals(QualifiedNames.canonical(item.driver(), key.capacity()));
          };
      sum = counts ? sum.plus(entry.getValue()) : sum;
    }
    return sum;
  }
}
