package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How much of a resource a holder has from now on; zero ends the holding. Colons part the names,
 * since no Kubernetes name can hold one.
 */
public record Charge(String holder, String resource, Quantity amount) {
  /** The resource that stands for holding a device whole. */
  public static String wholeDevice(DeviceId id) {
    return "device:" + path(id);
  }

  /** The resource that stands for one capacity of a device, however its name is spelt. */
  public static String capacity(DeviceId id, String name) {
    return "capacity:" + path(id) + ":" + QualifiedNames.canonical(id.driver(), name);
  }

  /** The resource that stands for a share that is charged no capacity at all. */
  public static String sharedDevice(DeviceId id) {
    return "shares:" + path(id);
  }

  private static String path(DeviceId id) {
    return id.driver() + ":" + id.pool() + ":" + id.device();
  }

  /**
   * What shares hold. A whole device is charged all of its capacities too, and admin access
   * nothing.
   */
  public static List<Charge> of(List<Share> shares) {
    List<Charge> charges = new ArrayList<>();
    for (Share share : shares) {
      if (share.adminAccess()) {
        continue;
      }
      String holder = "share:" + share.id();
      DeviceId device = share.deviceId();
      int before = charges.size();
      share
          .granted()
          .forEach(
              (name, amount) -> {
                if (!amount.isZero()) {
                  charges.add(new Charge(holder, capacity(device, name), amount));
                }
              });
      if (!share.shared()) {
        charges.add(new Charge(holder, wholeDevice(device), Quantity.ONE));
      } else if (charges.size() == before) {
        charges.add(new Charge(holder, sharedDevice(device), Quantity.ONE));
      }
    }
    return charges;
  }

  /** What changes when some shares are charged as others. */
  public static List<Charge> between(List<Share> before, List<Share> after) {
    return changes(of(before), of(after));
  }

  static List<Charge> changes(List<Charge> old, List<Charge> now) {
    if (old.isEmpty()) {
      return now;
    }
    Set<Charge> kept = now.stream().map(Charge::ended).collect(Collectors.toSet());
    Set<Charge> same = Set.copyOf(old);
    return Stream.concat(
            old.stream().map(Charge::ended).filter(charge -> !kept.contains(charge)),
            now.stream().filter(charge -> !same.contains(charge)))
        .toList();
  }

  public Charge ended() {
    return new Charge(holder, resource, Quantity.ZERO);
  }
}
