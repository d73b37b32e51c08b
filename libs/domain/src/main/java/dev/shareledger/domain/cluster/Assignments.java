package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.command.VolumeView;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.node.Watch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a node's drivers must enforce or remove, as values that any thread may read.
 *
 * @param devices those of its claims that are published, as their tenants may see them, by ShareID
 * @param orphans the ShareIDs that its drivers have reported and the ledger does not have
 */
public record Assignments(
    String node,
    @Nullable Watch watch,
    List<Claim> claims,
    Map<String, DeviceIndex.Published> devices,
    List<String> orphans,
    List<PodView> pods,
    List<VolumeView> volumes) {

  /** Null if the node is not known. */
  public static @Nullable Assignments of(ClusterState state, String node) {
    if (!NodeDecider.isKnown(state, node)) {
      return null;
    }
    List<Claim> claims = List.copyOf(state.claims().onNode(node));
    Map<String, DeviceIndex.Published> devices = new HashMap<>();
    for (Claim claim : claims) {
      for (Share share : claim.shares()) {
        DeviceIndex.Published found = state.index().find(share.deviceId());
        DeviceClass deviceClass =
            state.inventory().find(Kind.DEVICE_CLASS, share.deviceClass(), DeviceClass.class);
        // Without its class, nobody knows what the tenant may read.
        if (found != null && deviceClass != null) {
          devices.put(
              share.id(),
              new DeviceIndex.Published(
                  deviceClass.policyOrNone().visibility().of(share.driver(), found.device()),
                  found.sliceVersion()));
        }
      }
    }
    return new Assignments(
        node,
        state.watches().find(node),
        claims,
        devices,
        List.copyOf(state.watches().orphansOn(node)),
        state.pods().onNode(node).stream().map(pod -> PodReadings.viewOf(state, pod)).toList(),
        VolumeReadings.on(state, node));
  }
}
