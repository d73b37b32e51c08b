package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.pod.Mount;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.PodQueue;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Sums;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Ends the nominations whose room another pod has taken. */
final class Displacement {
  private Displacement() {}

  /** The nominees on a node whose room is open to a pod. */
  static List<Pod> behind(Script script, Pod pod, String node) {
    List<Pod> nominees = script.pods().nomineesOn(node);
    return nominees.isEmpty()
        ? nominees
        : nominees.stream()
            .filter(
                nominee ->
                    Nominees.roomOf(nominee) != null
                        && !nominee.key().equals(pod.key())
                        && !Nominees.outranks(nominee, pod))
            .sorted(PodQueue.ORDER)
            .toList();
  }

  /**
   * Called once the taker has what it took, or has it kept.
   *
   * @param tookDevices whether it could not be served without devices that were kept
   */
  static void after(
      Script script, Pod taker, List<Pod> behind, Nomination.Room taken, boolean tookDevices) {
    Set<DeviceId> devices = devicesOf(taken);
    boolean direct = behind.stream().anyMatch(nominee -> keepsAny(nominee, devices));
    for (Pod nominee : behind) {
      Set<DeviceId> kept = devicesOf(requireNonNull(Nominees.roomOf(nominee)));
      // Otherwise it was the counters of a kept device that it took.
      boolean lostDevices =
          tookDevices && (direct ? !Collections.disjoint(devices, kept) : !kept.isEmpty());
      // A taker whose nomination is new comes after its equals, so it is the one that would lack.
      boolean overtakes = taker.nominated() != null && Nominees.outranks(nominee, taker);
      if (lostDevices
          || (overtakes
              ? lacks(script, taker, requireNonNull(Nominees.roomOf(nominee)))
              : lacks(script, nominee, taken))) {
        Nominations.end(
            script,
            nominee,
            Nomination.Cause.DISPLACED,
            "taken by another pod",
            "Its room went to " + Nominations.titleOf(taker, nominee) + ".");
      }
    }
  }

  /** The same for a preemptor, which took kept devices if its room has any of them. */
  static void afterNomination(Script script, Pod taker, List<Pod> behind, Nomination.Room taken) {
    Set<DeviceId> devices = devicesOf(taken);
    boolean tookDevices = behind.stream().anyMatch(nominee -> keepsAny(nominee, devices));
    after(script, taker, behind, taken, tookDevices);
  }

  private static boolean keepsAny(Pod nominee, Set<DeviceId> devices) {
    return !Collections.disjoint(devices, devicesOf(requireNonNull(Nominees.roomOf(nominee))));
  }

  private static Set<DeviceId> devicesOf(Nomination.Room room) {
    return room.devices().stream().map(Earmark.Part::deviceId).collect(Collectors.toSet());
  }

  /** Whether it would lack something that was taken, even once the terminating pods have gone. */
  private static boolean lacks(Script script, Pod nominee, Nomination.Room taken) {
    String name = requireNonNull(nominee.nominated()).node();
    Nomination.Room room = requireNonNull(Nominees.roomOf(nominee));
    Node node = requireNonNull(script.state().inventory().find(Kind.NODE, name, Node.class));
    Set<Pod> leaving = Collections.newSetFromMap(new IdentityHashMap<>());
    script.pods().rosterOf(name).pods().stream()
        .filter(pod -> pod.deletion() != null)
        .forEach(leaving::add);
    Map<String, Quantity> freed =
        leaving.stream().map(pod -> pod.use().held()).reduce(Map.of(), Sums::plus);
    Map<String, Quantity> kept = script.pods().keptFrom(nominee, name);
    for (String resource : taken.resources().keySet()) {
      Quantity wanted = Sums.of(room.resources(), resource);
      Quantity used =
          script
              .pods()
              .useOf(name)
              .charged(resource)
              .minus(Sums.of(freed, resource))
              .plus(Sums.of(kept, resource));
      if (!wanted.isZero() && used.plus(wanted).exceeds(NodeRooms.allocatable(node, resource))) {
        return true;
      }
    }
    Map<String, Set<String>> slots = Mount.slotsOf(room.mounts().stream());
    slots.keySet().retainAll(Mount.slotsOf(taken.mounts().stream()).keySet());
    return VolumeSlots.scarceOf(script, nominee, name, slots, leaving) != null;
  }
}
