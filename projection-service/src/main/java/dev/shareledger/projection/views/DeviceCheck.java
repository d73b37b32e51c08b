package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.view.DeviceResource;
import dev.shareledger.store.view.Finding;
import dev.shareledger.store.view.PoolDevices.Listed;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is held of one device, and the findings that follow from it. */
final class DeviceCheck {
  /**
   * What is known of a holder beyond its charges.
   *
   * @param uuid of the card that it was granted
   */
  record Holder(
      String name,
      @Nullable String tenant,
      @Nullable String claim,
      @Nullable String node,
      @Nullable String uuid) {}

  private static final class Held {
    private final NavigableMap<String, Quantity> byHolder = new TreeMap<>();
    private BigDecimal sum = BigDecimal.ZERO;
  }

  private record Tenancy(Holder holder, Set<DeviceResource> resources) {}

  private final DeviceId id;
  private final OpenFindings findings;
  private final Map<String, Held> capacities = new HashMap<>();
  private final Map<String, Tenancy> holders = new HashMap<>();

  DeviceCheck(DeviceId id, OpenFindings findings) {
    this.id = id;
    this.findings = findings;
  }

  static String placeOf(DeviceId device) {
    return Charge.wholeDevice(device);
  }

  /** Zero ends the holding. */
  void charge(Holder holder, DeviceResource resource, Quantity amount) {
    Set<DeviceResource> resources =
        holders
            .computeIfAbsent(holder.name(), unused -> new Tenancy(holder, new HashSet<>()))
            .resources();
    if (!amount.isZero()) {
      resources.add(resource);
    } else {
      resources.remove(resource);
    }
    if (resource.capacity() != null) {
      Held held = capacities.computeIfAbsent(resource.capacity(), unused -> new Held());
      Quantity before =
          amount.isZero()
              ? held.byHolder.remove(holder.name())
              : held.byHolder.put(holder.name(), amount);
      held.sum =
          held.sum.add(amount.value()).subtract(before == null ? BigDecimal.ZERO : before.value());
    }
  }

  /** After the device itself has changed; it is null once it has gone. */
  void checkAll(@Nullable Listed device, RecordedEvent event) {
    check(List.copyOf(holders.keySet()), device, event, true);
  }

  /** After the charges of these holders have changed. */
  void check(
      Collection<String> changed, @Nullable Listed device, RecordedEvent event, boolean mayBegin) {
    capacities.forEach(
        (name, held) ->
            report(
                Finding.Kind.OVERCOMMIT,
                Charge.capacity(id, name),
                subject -> overcommit(subject, name, held, device),
                event,
                mayBegin));
    for (String name : changed) {
      Tenancy tenancy = requireNonNull(holders.get(name));
      report(
          Finding.Kind.DEVICE_VANISHED,
          placeOf(id) + ":" + name,
          subject -> vanished(subject, tenancy, device),
          event,
          mayBegin);
      if (tenancy.resources().isEmpty()) {
        holders.remove(name);
      }
    }
  }

  private void report(
      Finding.Kind kind,
      String subject,
      Function<String, Optional<Finding>> rule,
      RecordedEvent event,
      boolean mayBegin) {
    if (mayBegin || findings.has(kind, subject)) {
      rule.apply(subject)
          .ifPresentOrElse(
              finding -> findings.found(placeOf(id), finding, event),
              () -> findings.gone(kind, subject, event));
    }
  }

  private Optional<Finding> overcommit(
      String subject, String capacity, Held held, @Nullable Listed device) {
    if (device == null || held.byHolder.isEmpty()) {
      return Optional.empty();
    }
    // A capacity that the device no longer lists has shrunk to nothing.
    Quantity total =
        requireNonNullElse(
            QualifiedNames.find(device.totals().capacity(), id.driver(), capacity), Quantity.ZERO);
    Quantity allocated = held.byHolder.firstEntry().getValue().withValue(held.sum);
    if (!allocated.exceeds(total)) {
      return Optional.empty();
    }
    Quantity excess = allocated.minus(total);
    Map<String, String> facts = facts(device.node(), device.totals().uuid());
    facts.put("capacity", capacity);
    facts.put("total", total.toString());
    facts.put("allocated", allocated.toString());
    facts.put("excess", excess.toString());
    String detail =
        id.device()
            + " on "
            + device.node()
            + " has "
            + total
            + " of "
            + capacity
            + ", but "
            + allocated
            + " is granted: "
            + excess
            + " too much.";
    return Optional.of(new Finding(Finding.Kind.OVERCOMMIT, subject, null, detail, facts));
  }

  private Optional<Finding> vanished(String subject, Tenancy tenancy, @Nullable Listed device) {
    Holder holder = tenancy.holder();
    String card = device == null ? null : device.totals().uuid();
    boolean replaced = card != null && holder.uuid() != null && !card.equals(holder.uuid());
    if (tenancy.resources().isEmpty() || (device != null && !replaced)) {
      return Optional.empty();
    }
    Map<String, String> facts = facts(holder.node(), holder.uuid());
    facts.put("holder", holder.name());
    if (holder.claim() != null) {
      facts.put("claim", holder.claim());
      facts.put("shareId", holder.name().substring(holder.name().indexOf(':') + 1));
    }
    String detail =
        (holder.claim() == null ? holder.name() : "Claim " + holder.tenant() + "/" + holder.claim())
            + " holds a share of "
            + id.device()
            + (holder.node() == null ? "" : " on " + holder.node())
            + (replaced
                ? ", whose card has been replaced by another."
                : ", which its pool no longer lists.");
    return Optional.of(
        new Finding(Finding.Kind.DEVICE_VANISHED, subject, holder.tenant(), detail, facts));
  }

  private Map<String, String> facts(@Nullable String node, @Nullable String uuid) {
    Map<String, String> facts =
        new HashMap<>(Map.of("driver", id.driver(), "pool", id.pool(), "device", id.device()));
    if (node != null) {
      facts.put("node", node);
    }
    if (uuid != null) {
      facts.put("deviceUuid", uuid);
    }
    return facts;
  }
}
