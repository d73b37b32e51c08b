package dev.shareledger.audit.usage;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.capacity.CapacityNames;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.DeviceTotals;
import dev.shareledger.store.view.NodeFacts;
import dev.shareledger.store.view.NodeResource;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import dev.shareledger.store.view.SliceRow.PoolId;
import dev.shareledger.web.problem.Problem;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Walks once through a window's slices and holdings, in the order that they began. It keeps only
 * what stands at the moment that it has reached, and the report's rows.
 */
final class Sweep {
  static final int MAX_ROWS = 200_000;

  /** A position, and its time in nanoseconds, cut to the window. */
  record Tick(long position, long nanos) {}

  private record Ending(Tick at, Runnable end) {}

  private final CapacityNames names = new CapacityNames();
  private final Set<CapacityNames.Key> binary = new HashSet<>();
  private final Map<String, Accrued> rows = new HashMap<>();
  private final Meter.@Nullable Totals totals;
  private final Map<DeviceId, Meter> meters = new HashMap<>();
  private final Map<PoolId, PoolDevices> pools = new HashMap<>();
  private final Map<Map<CapacityNames.Key, BigDecimal>, Shape> shapes = new HashMap<>();
  private final Queue<Ending> endings =
      new PriorityQueue<>(Comparator.comparingLong(ending -> ending.at().position()));
  private Set<PoolId> changedPools = new HashSet<>();
  private long now;

  Sweep(boolean withTotals) {
    totals = withTotals ? new Meter.Totals() : null;
  }

  /** A slice, which stands to the window's end unless it ends before. */
  void slice(SliceRow slice, Tick from, @Nullable Tick to) {
    advance(from);
    PoolDevices pool =
        pools.computeIfAbsent(slice.pool(), unused -> PoolDevices.ofNewestGeneration());
    pool.put(slice);
    changedPools.add(slice.pool());
    for (DeviceTotals device : slice.devices()) {
      device
          .capacity()
          .forEach((name, total) -> name(slice.pool().driver(), name, total.toString()));
    }
    if (to != null) {
      endings.add(
          new Ending(
              to,
              () -> {
                pool.remove(slice.name());
                changedPools.add(slice.pool());
              }));
    }
  }

  /** One version of a node. It is metered as a device whose capacities are its resources. */
  void node(String node, NodeFacts facts, Tick from, @Nullable Tick to) {
    advance(from);
    Map<CapacityNames.Key, BigDecimal> offered = new HashMap<>();
    facts
        .allocatable()
        .forEach((name, total) -> offered.put(name("", name, total.toString()), total.value()));
    Meter meter = meter(asDevice(node));
    meter.reshape(new Shape(offered, Map.of(), BigDecimal.ONE), now);
    if (to != null) {
      endings.add(new Ending(to, () -> meter.reshape(null, now)));
    }
  }

  /** The name under which a node's resource is metered. */
  static DeviceResource meterOf(NodeResource resource) {
    return new DeviceResource(asDevice(resource.node()), resource.name(), false);
  }

  private static DeviceId asDevice(String node) {
    return new DeviceId("", "", node);
  }

  /** A charge of a capacity, or of a whole device, for the row with a key. */
  void holding(
      String key,
      String holder,
      DeviceResource resource,
      Quantity amount,
      Tick from,
      @Nullable Tick to) {
    advance(from);
    Accrued row = rows.computeIfAbsent(key, unused -> new Accrued());
    if (rows.size() > MAX_ROWS) {
      throw Problem.invalid(
          "groupBy",
          "gives more than " + MAX_ROWS + " rows. Name a tenant, or ask for a shorter window.");
    }
    if (resource.capacity() == null && !resource.whole()) {
      return;
    }
    CapacityNames.Key capacity =
        resource.capacity() == null
            ? null
            : name(resource.device().driver(), resource.capacity(), amount.toString());
    Meter.Holding holding = new Meter.Holding(holder, capacity, amount.value(), row);
    Meter meter = meter(resource.device());
    meter.begin(holding, now);
    if (to != null) {
      endings.add(new Ending(to, () -> meter.end(holding, now)));
    }
  }

  private CapacityNames.Key name(String driver, String name, String sample) {
    CapacityNames.Key key = names.add(driver, name);
    if (sample.endsWith("i")) {
      binary.add(key);
    }
    return key;
  }

  private Meter meter(DeviceId device) {
    return meters.computeIfAbsent(device, unused -> new Meter(totals));
  }

  private void advance(Tick to) {
    while (!endings.isEmpty() && endings.element().at().position() <= to.position()) {
      Ending ending = endings.remove();
      pass(ending.at().nanos());
      ending.end().run();
    }
    pass(to.nanos());
  }

  /** Pools are resolved only as time passes, so the steps of one command cost nothing extra. */
  private void pass(long time) {
    if (time == now) {
      return;
    }
    for (PoolId id : changedPools) {
      PoolDevices pool = requireNonNull(pools.get(id));
      for (String device : pool.settle()) {
        PoolDevices.Listed listed = pool.find(device);
        meter(id.device(device))
            .reshape(listed == null ? null : shapeOf(id.driver(), listed.totals()), now);
      }
    }
    if (!changedPools.isEmpty()) {
      changedPools = new HashSet<>();
    }
    now = time;
  }

  private Shape shapeOf(String driver, DeviceTotals device) {
    Map<CapacityNames.Key, BigDecimal> capacities = new HashMap<>();
    device
        .capacity()
        .forEach((name, total) -> capacities.put(names.add(driver, name), total.value()));
    return shapes.computeIfAbsent(capacities, Shape::of);
  }

  UsageReport finish(long endNanos) {
    advance(new Tick(Long.MAX_VALUE, endNanos));
    meters.values().forEach(meter -> meter.bookAll(now));
    return UsageReport.of(rows, totals, names, binary);
  }
}
