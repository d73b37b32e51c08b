package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.Finding;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow.PoolId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where holdings disagree with devices or counters. Only a change of a device, or a charge
 * that the ledger did not decide, can begin such a finding.
 */
final class DeviceFindings {
  static final Set<String> KINDS =
      Stream.of(
              Finding.Kind.OVERCOMMIT,
              Finding.Kind.DEVICE_VANISHED,
              Finding.Kind.DOUBLE_ALLOCATION,
              Finding.Kind.COUNTER_OVERCOMMIT)
          .map(Finding.Kind::toString)
          .collect(Collectors.toUnmodifiableSet());

  // Every resource of a device is its path after one of three kinds, or that and a capacity.
  private static final String HOLDINGS =
      """
      with v as (select ?::integer as id)
      select resource, quantity, holder, tenant, claim, node, device_uuid
      from v cross join unnest(?::text[]) as e(path) cross join lateral (values
        ('device:' || path, 'device:' || path), ('shares:' || path, 'shares:' || path),
        ('capacity:' || path || ':', 'capacity:' || path || ';')
      ) as range(low, high) cross join lateral (
        select resource, quantity, holder, tenant from views.holdings
        where view_id = v.id and resource between low and high and to_position is null offset 0
      ) h left join lateral (
        select * from (
          select view_id, to_position, claim, node, device_uuid from views.shares where id = substr(holder, 7) offset 0
        ) named where view_id = v.id and to_position is null and holder like 'share:%' offset 0
      ) s on true
      """;

  /** What an event does to one device; with no charges, the device itself has changed. */
  private record Step(
      DeviceEvent event,
      DeviceId id,
      PoolDevices.@Nullable Listed device,
      List<DeviceEvent.Charged> charges) {}

  private final List<DeviceEvent> changes = new ArrayList<>();
  private final Set<DeviceId> charged = new HashSet<>();
  private final Set<DeviceId> suspects = new HashSet<>();

  void add(RecordedEvent recorded) {
    DeviceEvent change = DeviceEvent.of(recorded);
    if (change != null) {
      changes.add(change);
      (change.mayBegin() ? suspects : charged).addAll(change.charges().keySet());
    }
  }

  /** Where this batch may end a finding. */
  Set<String> places() {
    Set<String> places = new HashSet<>();
    for (DeviceId device : charged) {
      places.add(DeviceCheck.placeOf(device));
      places.add(CounterCheck.placeOf(PoolId.of(device)));
    }
    return places;
  }

  /** Takes those of the places that had a finding before the batch. */
  void write(ViewWriter view, Set<String> troubled) {
    OpenFindings findings = new OpenFindings(view);
    Set<PoolId> suspectPools = findTroubled(troubled);
    List<ResourceSlice> slices =
        changes.stream().map(DeviceEvent::slice).filter(Objects::nonNull).toList();
    if (slices.isEmpty() && suspectPools.isEmpty()) {
      return;
    }
    WatchedPools pools = new WatchedPools(view, slices, suspectPools);
    List<Step> steps = steps(pools);
    Map<DeviceId, DeviceCheck> checks = new HashMap<>();
    suspects.forEach(device -> checks.put(device, new DeviceCheck(device, findings)));
    findings.load(suspects.stream().map(DeviceCheck::placeOf).toList());
    loadHoldings(view, checks);
    for (Step step : steps) {
      DeviceCheck check = checks.get(step.id());
      if (check != null) {
        take(step, check);
      }
    }
    changes.forEach(new CounterFindings(view, findings, pools.withCounters())::take);
    findings.write();
  }

  /**
   * Adds the charged devices that have findings to the suspects, and returns the pools to watch.
   */
  private Set<PoolId> findTroubled(Set<String> troubled) {
    Set<PoolId> pools = new HashSet<>();
    for (DeviceId device : troubled.isEmpty() ? Set.<DeviceId>of() : charged) {
      if (troubled.contains(DeviceCheck.placeOf(device))) {
        suspects.add(device);
      } else if (troubled.contains(CounterCheck.placeOf(PoolId.of(device)))) {
        pools.add(PoolId.of(device));
      }
    }
    suspects.forEach(device -> pools.add(PoolId.of(device)));
    return pools;
  }

  /** Also adds the devices that change to the suspects. */
  private List<Step> steps(WatchedPools pools) {
    List<Step> steps = new ArrayList<>();
    for (DeviceEvent change : changes) {
      ResourceSlice slice = change.slice();
      if (slice != null) {
        for (DeviceId device : pools.replace(slice.name(), change.after())) {
          suspects.add(device);
          steps.add(new Step(change, device, pools.find(device), List.of()));
        }
      }
      change
          .charges()
          .forEach(
              (device, charges) -> {
                if (pools.covers(device)) {
                  steps.add(new Step(change, device, pools.find(device), charges));
                }
              });
    }
    return steps;
  }

  private static void loadHoldings(ViewWriter view, Map<DeviceId, DeviceCheck> checks) {
    List<String> paths = checks.keySet().stream().map(DeviceResource::pathOf).toList();
    Lookup.each(
        view,
        HOLDINGS,
        paths,
        row -> {
          DeviceResource resource = requireNonNull(DeviceResource.parse(row.getString("resource")));
          DeviceCheck.Holder holder =
              new DeviceCheck.Holder(
                  row.getString("holder"),
                  row.getString("tenant"),
                  row.getString("claim"),
                  row.getString("node"),
                  row.getString("device_uuid"));
          requireNonNull(checks.get(resource.device()))
              .charge(holder, resource, Quantity.parseStored(row.getString("quantity")));
        });
  }

  private static void take(Step step, DeviceCheck check) {
    if (step.charges().isEmpty()) {
      check.checkAll(step.device(), step.event());
      return;
    }
    Set<String> holders = new HashSet<>();
    for (DeviceEvent.Charged charge : step.charges()) {
      holders.add(charge.holder());
      check.charge(describe(charge.holder(), step.event()), charge.resource(), charge.amount());
    }
    check.check(holders, step.device(), step.event());
  }

  private static DeviceCheck.Holder describe(String holder, DeviceEvent change) {
    Event event = change.event().event();
    Share share = change.shareOf(holder);
    return share != null && event instanceof ShareAllocated allocated
        ? new DeviceCheck.Holder(
            holder, event.tenant(), allocated.claim().name(), allocated.node(), share.deviceUuid())
        : new DeviceCheck.Holder(holder, event.tenant(), null, null, null);
  }
}
