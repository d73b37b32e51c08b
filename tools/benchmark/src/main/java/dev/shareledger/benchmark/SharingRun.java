package dev.shareledger.benchmark;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/** Plays a demand on one cluster. A claim that is refused goes away, and does not wait. */
final class SharingRun {
  private static final long GIB = 1L << 30;
  private static final String REQUEST =
      "requests: [{name: gpu, exactly: {deviceClassName: gpu, capacity: {requests: {memory: %dGi}}}}]";

  private record Held(long until, String claim, DeviceId device, int asked, int granted) {}

  private final String sharing;
  private final Desk desk;
  private final Occupancy occupancy;
  private final Set<String> faults;
  private final PriorityQueue<Held> live =
      new PriorityQueue<>(Comparator.comparingLong(Held::until));
  private final Map<Integer, Long> arrived = new HashMap<>();
  private final Map<Integer, Long> admitted = new HashMap<>();

  // Sums over the measured steps.
  private double asked;
  private double charged;
  private double scattered;

  SharingRun(String sharing, int nodes, Set<String> faults) {
    this.sharing = sharing;
    this.desk = new Desk(Map.of(ClusterSettings.SHARING, sharing));
    this.occupancy = new Occupancy(nodes * Workload.GPUS_PER_NODE);
    this.faults = faults;
    Workload.fleet("node-", nodes).forEach(desk::apply);
  }

  /** Returns the figures of so many claims, after as many as it takes to fill the fleet. */
  Json play(Demand demand, int claims) {
    for (long step = -demand.longestLife(); step < claims; step++) {
      while (!live.isEmpty() && live.element().until() <= step) {
        release(live.remove());
      }
      Demand.Arrival arrival = demand.next();
      boolean granted = admit(arrival, step);
      if (step >= 0) {
        arrived.merge(arrival.gib(), 1L, Long::sum);
        admitted.merge(arrival.gib(), granted ? 1L : 0L, Long::sum);
        asked += (double) occupancy.asked();
        charged += (double) occupancy.charged();
        scattered += (double) occupancy.freeOnPartlyUsed();
      }
    }
    return figures(claims);
  }

  private boolean admit(Demand.Arrival arrival, long step) {
    int gib = arrival.gib();
    Outcome outcome = desk.run(desk.claim(REQUEST.formatted(gib), Terms.now(null)));
    if (!(outcome instanceof Outcome.Allocated allocated)) {
      check(outcome instanceof Outcome.Refused, "a claim was neither granted nor refused");
      check(!occupancy.hasRoomFor(gib), "a claim was refused although a device had room");
      return false;
    }
    Share share = allocated.claim().shares().get(0);
    int granted = gib(requireNonNull(share.granted().get("memory")));
    check(granted >= gib, "a claim got less than it asked for");
    check(sharing.equals("on") || granted == Workload.GPU_GIB, "a claim got part of a device");
    if (granted > occupancy.freeOn(share.deviceId())) {
      throw Failure.error(
          "with sharing " + sharing + ", " + share.deviceId() + " was granted more than it has");
    }
    live.add(
        new Held(step + arrival.steps(), allocated.claim().name(), share.deviceId(), gib, granted));
    count(share.deviceId(), gib, granted);
    return true;
  }

  private void release(Held held) {
    desk.run(Desk.release(held.claim()));
    count(held.device(), -held.asked(), -held.granted());
  }

  private void count(DeviceId device, int askedGib, int grantedGib) {
    occupancy.add(device, askedGib, grantedGib);
    check(
        gib(desk.usageOf(device).of(device.driver(), "memory"))
            == Workload.GPU_GIB - occupancy.freeOn(device),
        "a device is charged otherwise than its live grants add up to");
  }

  private void check(boolean holds, String fault) {
    if (!holds) {
      faults.add("with sharing " + sharing + ", " + fault);
    }
  }

  private static int gib(Quantity amount) {
    return amount.value().divide(BigDecimal.valueOf(GIB)).intValueExact();
  }

  private Json figures(int claims) {
    long count = admitted.values().stream().mapToLong(Long::longValue).sum();
    Map<String, BigDecimal> bySize = new LinkedHashMap<>();
    for (Demand.Size size : Demand.SIZES) {
      if (arrived.containsKey(size.gib())) {
        bySize.put(
            size.gib() + "Gi",
            Report.percent(
                admitted.getOrDefault(size.gib(), 0L).doubleValue(),
                arrived.get(size.gib()).doubleValue()));
      }
    }
    double total = (double) occupancy.total() * claims;
    return Json.object(
        "admitted", count,
        "admittedPercent", Report.percent((double) count, claims),
        "admittedPercentBySize", bySize,
        "askedPercent", Report.percent(asked, total),
        "chargedPercent", Report.percent(charged, total),
        "fragmentationPercent", Report.percent(scattered, total - charged));
  }
}
