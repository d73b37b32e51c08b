package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.CounterBook;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.Finding;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is taken of one pool's counters, and the findings that follow from it. */
final class CounterCheck {
  private final PoolId id;
  private final OpenFindings findings;
  private final PoolDevices pool = PoolDevices.lastKnown();
  private final CounterBook book = new CounterBook();

  /** By device and holder. A holder has the device for as long as it is charged anything of it. */
  private final Map<List<String>, Set<DeviceResource>> charged = new HashMap<>();

  /** As they were when last checked, so that a counter which has gone is checked once more. */
  private final Map<String, Set<String>> namesBySet = new HashMap<>();

  CounterCheck(PoolId id, List<SliceRow> slices, OpenFindings findings) {
    this.id = id;
    this.findings = findings;
    slices.forEach(pool::put);
    pool.settle();
    settleCounters();
  }

  static String placeOf(PoolId pool) {
    return "counters:" + pool.path();
  }

  /** Zero ends the holding. */
  void charge(String holder, DeviceResource resource, Quantity amount, List<CounterSet> recorded) {
    String device = resource.device().device();
    List<String> key = List.of(device, holder);
    Set<DeviceResource> resources = charged.computeIfAbsent(key, unused -> new HashSet<>());
    if (!amount.isZero()) {
      resources.add(resource);
      book.hold(device, holder, recorded);
      return;
    }
    resources.remove(resource);
    if (resources.isEmpty()) {
      charged.remove(key);
      book.release(device, holder);
    }
  }

  /** Once the holdings from before the batch are charged. */
  void start() {
    book.settleAll(pool);
  }

  /** After the charges of these devices have changed. */
  void check(Collection<String> devices, DeviceEvent event) {
    check(devices, new HashSet<>(), event);
  }

  /** Takes a slice out of the pool, and puts its next version in if that belongs here. */
  void replace(String name, @Nullable SliceRow slice, DeviceEvent event) {
    pool.remove(name);
    if (slice != null && slice.pool().equals(id)) {
      pool.put(slice);
    }
    check(pool.settle(), settleCounters(), event);
  }

  private Set<String> settleCounters() {
    Set<String> changed = new HashSet<>();
    for (String set : pool.settleCounters()) {
      PoolDevices.Counters now = pool.findCounters(set);
      Set<String> names = now == null ? Set.of() : now.totals().keySet();
      Set<String> before = requireNonNullElse(namesBySet.put(set, names), Set.of());
      Stream.concat(before.stream(), names.stream()).forEach(name -> changed.add(set + "/" + name));
    }
    return changed;
  }

  private void check(Collection<String> devices, Set<String> counters, DeviceEvent event) {
    devices.forEach(device -> counters.addAll(book.settle(device, pool.find(device))));
    for (String counter : counters) {
      findings.report(
          placeOf(id),
          Finding.Kind.COUNTER_OVERCOMMIT,
          placeOf(id) + ":" + counter,
          subject -> overcommit(subject, counter),
          event);
    }
  }

  private Optional<Finding> overcommit(String subject, String counter) {
    int slash = counter.indexOf('/');
    PoolDevices.Counters set = pool.findCounters(counter.substring(0, slash));
    Quantity total = set == null ? null : set.totals().get(counter.substring(slash + 1));
    if (set == null || total == null || !book.taken(counter).exceeds(total)) {
      return Optional.empty();
    }
    Quantity taken = total.withValue(book.taken(counter).value());
    Map<String, String> facts =
        new HashMap<>(Map.of("driver", id.driver(), "pool", id.name(), "counter", counter));
    if (set.node() != null) {
      facts.put("node", set.node());
    }
    Excess excess = new Excess(total, taken);
    String detail = excess.describe("Pool " + id.name(), "counter " + counter);
    return Optional.of(excess.finding(Finding.Kind.COUNTER_OVERCOMMIT, subject, detail, facts));
  }
}
