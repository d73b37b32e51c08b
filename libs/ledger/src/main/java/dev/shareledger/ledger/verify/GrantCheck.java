package dev.shareledger.ledger.verify;

import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Folds the events' charges and holds each grant against what the slices and nodes offered at that
 * position. It shares no code with the allocator or the cluster's state, so that it does not share
 * their bugs.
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

  /**
   * Something that can be charged.
   *
   * @param place {@code driver:pool:device}
   * @param item a capacity's name, or one of two that no capacity can have
   */
  private record Resource(String place, String item) {
    private static final String WHOLE = ":whole";
    private static final String PRESENCE = ":share";

    static @Nullable Resource parse(String text) {
      int start = text.indexOf(':') + 1;
      if (text.startsWith("device:") || text.startsWith("shares:")) {
        return new Resource(text.substring(start), text.startsWith("device:") ? WHOLE : PRESENCE);
      }
      int end = text.lastIndexOf(':');
      if (!text.startsWith("capacity:") || end < start) {
        return null;
      }
      String place = text.substring(start, end);
      return new Resource(place, bare(place, text.substring(end + 1)));
    }
  }

  private final Supply supply = new Supply();
  private final Map<String, Account> accounts = new HashMap<>();
  private final CounterAccounts counters = new CounterAccounts(supply, accounts::containsKey);
  private final NodeAccounts nodes = new NodeAccounts();
  private final SlotAccounts slots = new SlotAccounts();
  private final Tally decided = new Tally();
  private final Tally foreign = new Tally();
  private final Doubts doubts = new Doubts();
  private long unknownCharges;

  private static final class Tally {
    private final List<Fault> first = new ArrayList<>();
    private long grants;
    private long excesses;

    void exceeded(long position, @Nullable String detail) {
      if (detail != null && excesses++ < Verdict.MAX_FAULTS) {
        first.add(Fault.at(Fault.Kind.OVERGRANTED, position, detail));
      }
    }

    void judge(Doubts.Doubt doubt) {
      exceeded(doubt.position(), doubt.excess().get());
    }

    Tally copy() {
      Tally copy = new Tally();
      copy.first.addAll(first);
      copy.grants = grants;
      copy.excesses = excesses;
      return copy;
    }

    Verdict.Grants result() {
      return new Verdict.Grants(grants, excesses, List.copyOf(first));
    }
  }

  /** The event may be missing if it is no change of inventory. */
  void add(Gist gist, @Nullable RecordedEvent recorded) {
    if (recorded != null) {
      doubts.pass(recorded, foreign::judge);
      supply.apply(recorded.event()).forEach(counters::slicesChanged);
      nodes.apply(recorded.event());
      if (recorded.event() instanceof VolumeEvent event) {
        decided.grants += SlotAccounts.isGrant(event) ? 1 : 0;
        decided.exceeded(gist.position(), slots.take(event));
      }
    }
    // An event's charges take effect together, so one may free what another takes.
    List<Charge> raised = new ArrayList<>();
    Set<String> newcomers = new HashSet<>(2);
    // Endings come last, so that a holder whose charges are swapped by a resize never leaves.
    for (boolean endings : new boolean[] {false, true}) {
      for (Charge charge : gist.charges()) {
        if (charge.amount().isZero() == endings) {
          take(charge, newcomers, raised);
        }
      }
    }
    if (raised.isEmpty()) {
      return;
    }
    Tally tally = gist.basis() == Charging.Basis.DECIDED ? decided : foreign;
    tally.grants++;
    String excess = excess(gist, raised, newcomers);
    if (excess != null && recorded != null && doubts.ofMirror()) {
      doubts.add(
          new Doubts.Doubt(
              gist.position(),
              recorded.envelope().stamp().time(),
              () -> excess(gist, raised.stream().filter(this::stands).toList(), newcomers)));
    } else {
      tally.exceeded(gist.position(), excess);
    }
  }

  private boolean stands(Charge charge) {
    Resource resource = Resource.parse(charge.resource());
    if (resource == null) {
      return nodes.holds(charge);
    }
    Account account = accounts.get(resource.place());
    return account != null && account.byHolder.containsKey(charge.holder());
  }

  private @Nullable String excess(Gist gist, List<Charge> raised, Set<String> newcomers) {
    for (Charge charge : raised) {
      Resource resource = Resource.parse(charge.resource());
      String excess =
          resource == null ? nodes.excess(charge) : deviceExcess(charge, resource, newcomers);
      if (excess != null) {
        return charge.holder() + " (" + gist.basis() + ") was given " + excess + ".";
      }
    }
    return null;
  }

  private @Nullable String deviceExcess(Charge charge, Resource resource, Set<String> newcomers) {
    String excess = excess(charge, resource);
    // A share that grows takes no more of the counters.
    if (excess == null && newcomers.contains(charge.holder())) {
      excess = counters.excess(resource.place());
    }
    return excess == null ? null : resource.place().replace(':', '/') + ", " + excess;
  }

  private void take(Charge charge, Set<String> newcomers, List<Charge> raised) {
    Resource resource = Resource.parse(charge.resource());
    if (resource == null) {
      if (!NodeAccounts.covers(charge)) {
        unknownCharges++;
      } else if (nodes.take(charge)) {
        raised.add(charge);
      }
      return;
    }
    boolean more = book(charge, resource, newcomers).signum() > 0;
    boolean shrunkToNothing =
        resource.item().equals(Resource.PRESENCE) && !newcomers.contains(charge.holder());
    if ((more && !shrunkToNothing) || charge.amount().signum() < 0) {
      raised.add(charge);
    }
  }

  private BigDecimal book(Charge charge, Resource resource, Set<String> newcomers) {
    Account account = accounts.computeIfAbsent(resource.place(), unused -> new Account());
    boolean held = account.byHolder.containsKey(charge.holder());
    BigDecimal change = account.set(charge.holder(), resource.item(), charge.amount().value());
    if (account.byHolder.isEmpty()) {
      accounts.remove(resource.place());
    }
    boolean holds = account.byHolder.containsKey(charge.holder());
    if (holds && !held) {
      newcomers.add(charge.holder());
      counters.came(resource.place(), charge.holder());
    } else if (held && !holds) {
      counters.left(resource.place(), charge.holder());
    }
    return change;
  }

  /** Why the device could not bear this charge, or null if it could. */
  private @Nullable String excess(Charge charge, Resource resource) {
    Device device = supply.find(resource.place());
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
      if (bare(resource.place(), capacity.getKey()).equals(resource.item())) {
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

  /** A name without the domain of the place's own driver. */
  private static String bare(String place, String name) {
    int slash = name.indexOf('/');
    return slash >= 0 && place.startsWith(name.substring(0, slash) + ":")
        ? name.substring(slash + 1)
        : name;
  }

  Verdict.Capacity result() {
    Tally soFar = foreign.copy();
    doubts.open().forEach(soFar::judge);
    return new Verdict.Capacity(decided.result(), soFar.result(), unknownCharges);
  }
}
