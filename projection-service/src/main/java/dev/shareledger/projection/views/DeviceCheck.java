package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.quantity.Quantity;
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
import java.util.stream.Collectors;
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
      @Nullable String uuid) {
    String title() {
      return claim == null ? name : tenant + "/" + claim;
    }
  }

  private static final int MAX_HOLDERS_NAMED = 4;

  private static final class Held {
    private final NavigableMap<String, Quantity> byHolder = new TreeMap<>();
    private BigDecimal sum = BigDecimal.ZERO;
  }

  private record Tenancy(Holder holder, Set<DeviceResource> resources) {}

  private final DeviceId id;
  private final OpenFindings findings;
  private final Map<String, Held> capacities = new HashMap<>();
  private final Map<String, Tenancy> holders = new TreeMap<>();
  private final Set<String> wholeHolders = new HashSet<>();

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
    if (resource.whole() && amount.isZero()) {
      wholeHolders.remove(holder.name());
    } else if (resource.whole()) {
      wholeHolders.add(holder.name());
    } else if (resource.capacity() != null) {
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
  void checkAll(@Nullable Listed device, DeviceEvent event) {
    check(List.copyOf(holders.keySet()), device, event);
  }

  /** After the charges of these holders have changed. */
  void check(Collection<String> changed, @Nullable Listed device, DeviceEvent event) {
    String place = placeOf(id);
    capacities.forEach(
        (name, held) ->
            findings.report(
                place,
                Finding.Kind.OVERCOMMIT,
                Charge.capacity(id, name),
                subject -> overcommit(subject, name, held, device),
                event));
    for (String name : changed) {
      Tenancy tenancy = requireNonNull(holders.get(name));
      findings.report(
          place,
          Finding.Kind.DEVICE_VANISHED,
          place + ":" + name,
          subject -> vanished(subject, tenancy, device),
          event);
      if (tenancy.resources().isEmpty()) {
        holders.remove(name);
      }
    }
    findings.report(
        place,
        Finding.Kind.DOUBLE_ALLOCATION,
        place,
        subject -> givenTwice(subject, device),
        event);
  }

  private Optional<Finding> givenTwice(String subject, @Nullable Listed device) {
    if (holders.size() < 2
        || (wholeHolders.isEmpty() && (device == null || device.totals().shareable()))) {
      return Optional.empty();
    }
    Map<String, String> facts =
        device == null
            ? facts(id, null, null)
            : facts(id, device.reach().nodeName(), device.totals().uuid());
    String detail =
        title(device)
            + " can have only one holder, but has "
            + holders.size()
            + ": "
            + holders.values().stream()
                .limit(MAX_HOLDERS_NAMED)
                .map(tenancy -> tenancy.holder().title())
                .sorted()
                .collect(Collectors.joining(", "))
            + (holders.size() > MAX_HOLDERS_NAMED ? " and more." : ".");
    return Optional.of(new Finding(Finding.Kind.DOUBLE_ALLOCATION, subject, null, detail, facts));
  }

  private String title(@Nullable Listed device) {
    String node = device == null ? null : device.reach().nodeName();
    return id.device() + (node == null ? " of pool " + id.pool() : " on " + node);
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
    Map<String, String> facts = facts(id, device.reach().nodeName(), device.totals().uuid());
    facts.put("capacity", capacity);
    Excess excess = new Excess(total, allocated);
    String detail = excess.describe(title(device), capacity);
    return Optional.of(excess.finding(Finding.Kind.OVERCOMMIT, subject, detail, facts));
  }

  private Optional<Finding> vanished(String subject, Tenancy tenancy, @Nullable Listed device) {
    Holder holder = tenancy.holder();
    String card = device == null ? null : device.totals().uuid();
    boolean replaced = card != null && holder.uuid() != null && !card.equals(holder.uuid());
    if (tenancy.resources().isEmpty() || (device != null && !replaced)) {
      return Optional.empty();
    }
    Map<String, String> facts = facts(id, holder.node(), holder.uuid());
    facts.put("holder", holder.name());
    if (holder.claim() != null) {
      facts.put("claim", holder.claim());
      facts.put("shareId", holder.name().substring(holder.name().indexOf(':') + 1));
    }
    String detail =
        (holder.claim() == null ? "" : "Claim ")
            + holder.title()
            + " holds a share of "
            + id.device()
            + (holder.node() == null ? "" : " on " + holder.node())
            + (replaced
                ? ", whose card has been replaced by another."
                : ", which its pool does not list.");
    return Optional.of(
        new Finding(Finding.Kind.DEVICE_VANISHED, subject, holder.tenant(), detail, facts));
  }

  static Map<String, String> facts(DeviceId id, @Nullable String node, @Nullable String uuid) {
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
