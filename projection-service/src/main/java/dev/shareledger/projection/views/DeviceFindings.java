package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.PoolDevices;
import dev.shareledger.store.view.SliceRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds where holdings and devices disagree. It reads the other tables as they stood before the
 * batch, so it is written first.
 *
 * <p>Only a change of a device, or a charge that the ledger did not decide, can begin a finding. So
 * a batch of ordinary grants and releases costs one lookup, for findings that it may end.
 */
final class DeviceFindings implements Table {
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
          select view_id, claim, node, device_uuid from views.shares where id = substr(holder, 7) offset 0
        ) named where view_id = v.id and holder like 'share:%' offset 0
      ) s on true
      """;

  private record Charged(String holder, DeviceResource resource, Quantity amount) {}

  /** An event that changes a slice, or charges devices. */
  private record Change(
      RecordedEvent event, @Nullable ResourceSlice slice, Map<DeviceId, List<Charged>> charges) {}

  /** What an event does to one device; with no charges, the device itself has changed. */
  private record Step(
      RecordedEvent event,
      DeviceId id,
      PoolDevices.@Nullable Listed device,
      List<Charged> charges) {}

  private final List<Change> changes = new ArrayList<>();
  private final Set<DeviceId> charged = new HashSet<>();
  private final Set<DeviceId> suspects = new HashSet<>();

  @Override
  public void add(RecordedEvent recorded) {
    if (recorded.event() instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      changes.add(new Change(recorded, slice, Map.of()));
    } else if (recorded.event() instanceof ObjectDeleted<?> deleted
        && deleted.object() instanceof ResourceSlice slice) {
      changes.add(new Change(recorded, slice, Map.of()));
    } else if (recorded.event() instanceof Charging charging) {
      Map<DeviceId, List<Charged>> charges = new HashMap<>();
      for (Charge charge : charging.charges()) {
        DeviceResource resource = DeviceResource.parse(charge.resource());
        if (resource != null) {
          charges
              .computeIfAbsent(resource.device(), unused -> new ArrayList<>())
              .add(new Charged(charge.holder(), resource, charge.amount()));
        }
      }
      changes.add(new Change(recorded, null, charges));
      (isDecided(recorded) ? charged : suspects).addAll(charges.keySet());
    }
  }

  private static boolean isDecided(RecordedEvent recorded) {
    return recorded.event() instanceof Charging charging
        && charging.basis() == Charging.Basis.DECIDED;
  }

  @Override
  public void write(ViewWriter view) {
    OpenFindings findings = new OpenFindings(view);
    Map<String, DeviceId> places =
        charged.stream().collect(Collectors.toMap(DeviceCheck::placeOf, device -> device));
    findings
        .troubled(places.keySet())
        .forEach(place -> suspects.add(requireNonNull(places.get(place))));
    List<Step> steps = steps(view);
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
    findings.write();
  }

  /** Also adds the devices that change to the suspects. */
  private List<Step> steps(ViewWriter view) {
    List<ResourceSlice> slices =
        changes.stream().map(Change::slice).filter(Objects::nonNull).toList();
    if (slices.isEmpty() && suspects.isEmpty()) {
      return List.of();
    }
    WatchedPools pools = new WatchedPools(view, slices, suspects);
    List<Step> steps = new ArrayList<>();
    for (Change change : changes) {
      ResourceSlice slice = change.slice();
      if (slice != null) {
        boolean deleted = change.event().event() instanceof ObjectDeleted<?>;
        for (DeviceId device : pools.replace(slice.name(), deleted ? null : SliceRow.of(slice))) {
          suspects.add(device);
          steps.add(new Step(change.event(), device, pools.find(device), List.of()));
        }
      }
      change
          .charges()
          .forEach(
              (device, charges) -> {
                if (pools.covers(device)) {
                  steps.add(new Step(change.event(), device, pools.find(device), charges));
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
    for (Charged charge : step.charges()) {
      holders.add(charge.holder());
      check.charge(
          describe(charge.holder(), step.event().event()), charge.resource(), charge.amount());
    }
    check.check(holders, step.device(), step.event(), !isDecided(step.event()));
  }

  private static DeviceCheck.Holder describe(String holder, Event event) {
    if (event instanceof ShareAllocated allocated) {
      for (Share share : allocated.shares()) {
        if (holder.equals("share:" + share.id())) {
          return new DeviceCheck.Holder(
              holder,
              event.tenant(),
              allocated.claim().name(),
              allocated.node(),
              share.deviceUuid());
        }
      }
    }
    return new DeviceCheck.Holder(holder, event.tenant(), null, null, null);
  }
}
