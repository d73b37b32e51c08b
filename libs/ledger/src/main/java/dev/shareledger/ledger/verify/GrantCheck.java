package dev.shareledger.ledger.verify;

import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Folds the events' charges and holds each grant against what the slices offered at that position.
 * It shares no code with the allocator or the cluster's state, so that it does not share their
 * bugs.
 */
final class GrantCheck {
  /** What is charged on one device. */
  private static final class Account {
    private final Map<String, Map<String, BigDecimal>> byHolder = new HashMap<>();
    private final Map<String, BigDecimal> sums = new HashMap<>(4);

    /** Returns how the holder's amount has changed. */
    BigDecimal set(String holder, String item, BigDecimal amount) {
      Map<String, BigDecimal> held = byHolder.computeIfAbsent(holder, unused -> new HashMap<>(4));
      BigDecimal before = amount.signum() == 0 ? held.remove(item) : held.put(item, amount);
      BigDecimal change = before == null ? amount : amount.subtract(before);
      if (sums.merge(item, change, BigDecimal::add).signum() == 0) {
        sums.remove(item);
      }
      if (held.isEmpty()) {
        byHolder.remove(holder);
      }
      return change;
    }
  }

  /** The item is a capacity's name, or one of the two that no capacity can have. */
  private record Resource(String driver, String pool, String device, String item) {
    private static final String WHOLE = ":whole";
    private static final String PRESENCE = ":share";

    static @Nullable Resource parse(String text) {
      String[] parts = text.split(":", -1);
      String item =
          switch (parts[0] + parts.length) {
            case "capacity5" -> bare(parts[1], parts[4]);
            case "device4" -> WHOLE;
            case "shares4" -> PRESENCE;
            default -> null;
          };
      return item == null ? null : new Resource(parts[1], parts[2], parts[3], item);
    }

    List<String> place() {
      return List.of(driver, pool, device);
    }
  }

  private final Supply supply = new Supply();
  private final Map<List<String>, Account> accounts = new HashMap<>();
  private final Tally decided = new Tally();
  private final Tally foreign = new Tally();
  private long unknownCharges;

  private static final class Tally {
    private final List<Fault> first = new ArrayList<>();
    private long grants;
    private long excesses;

    Verdict.Grants result() {
      return new Verdict.Grants(grants, excesses, List.copyOf(first));
    }
  }

  void add(RecordedEvent recorded) {
    if (!(recorded.event() instanceof Charging charging)) {
      supply.apply(recorded.event());
      return;
    }
    // An event's charges take effect together, so one may free what another takes.
    Map<Charge, Resource> raised = new LinkedHashMap<>();
    for (Charge charge : charging.charges()) {
      Resource resource = Resource.parse(charge.resource());
      if (resource == null) {
        unknownCharges++;
      } else if (book(charge, resource).signum() > 0 || charge.amount().signum() < 0) {
        raised.put(charge, resource);
      }
    }
    if (raised.isEmpty()) {
      return;
    }
    Tally tally = charging.basis() == Charging.Basis.DECIDED ? decided : foreign;
    tally.grants++;
    for (Map.Entry<Charge, Resource> each : raised.entrySet()) {
      String excess = excess(each.getKey(), each.getValue());
      if (excess != null) {
        if (tally.excesses++ < Verdict.MAX_FAULTS) {
          String detail =
              each.getKey().holder()
                  + " ("
                  + charging.basis()
                  + ") was given "
                  + String.join("/", each.getValue().place())
                  + ", "
                  + excess
                  + ".";
          tally.first.add(Fault.at(Fault.Kind.OVERGRANTED, recorded.position(), detail));
        }
        return;
      }
    }
  }

  private BigDecimal book(Charge charge, Resource resource) {
    Account account = accounts.computeIfAbsent(resource.place(), unused -> new Account());
    BigDecimal change = account.set(charge.holder(), resource.item(), charge.amount().value());
    if (account.byHolder.isEmpty()) {
      accounts.remove(resource.place());
    }
    return change;
  }

  /** Why the device could not bear this charge, or null if it could. */
  private @Nullable String excess(Charge charge, Resource resource) {
    Device device = supply.find(resource.driver(), resource.pool(), resource.device());
    Account account = accounts.get(resource.place());
    if (charge.amount().signum() < 0) {
      return "at a negative charge, " + charge.amount();
    }
    if (account == null) {
      return null;
    }
    if (device == null) {
      return "which no slice offered";
    }
    boolean exclusive =
        !device.allowMultipleAllocations() || account.sums.containsKey(Resource.WHOLE);
    if (exclusive && account.byHolder.size() > 1) {
      return "which can have only one holder, while "
          + account.byHolder.keySet().stream()
              .filter(other -> !other.equals(charge.holder()))
              .findFirst()
              .orElseThrow()
          + " held it";
    }
    if (resource.item().startsWith(":")) {
      return null;
    }
    BigDecimal sum = account.sums.getOrDefault(resource.item(), BigDecimal.ZERO);
    for (Map.Entry<String, Capacity> capacity : device.capacity().entrySet()) {
      if (bare(resource.driver(), capacity.getKey()).equals(resource.item())) {
        Quantity total = capacity.getValue().value();
        return sum.compareTo(total.value()) <= 0
            ? null
            : "which brought its "
                + resource.item()
                + " to "
                + total.withValue(sum)
                + " of "
                + total;
      }
    }
    return "which had no capacity named " + resource.item();
  }

  private static String bare(String driver, String name) {
    return name.startsWith(driver) && name.startsWith("/", driver.length())
        ? name.substring(driver.length() + 1)
        : name;
  }

  Verdict.Capacity result() {
    return new Verdict.Capacity(decided.result(), foreign.result(), unknownCharges);
  }
}
