package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.allocation.DeviceIndex;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.value.FieldError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes over allocations that were made elsewhere. No rule is applied to them: a conflict shows as
 * a finding.
 */
final class Adoption {
  private final Application application;
  private final Supplier<String> newId;
  private final Set<String> shareIds = new HashSet<>();
  private @Nullable Map<DeviceId, DeviceIndex.Published> inBatch;

  Adoption(Application application, Supplier<String> newId) {
    this.application = application;
    this.newId = newId;
  }

  /** Whether a claim holds just what an allocation lists. */
  static boolean describes(ClaimManifest.Allocation allocation, Claim claim) {
    List<Share> shares = claim.shares();
    return allocation.results().size() == shares.size()
        && IntStream.range(0, shares.size())
            .allMatch(
                i -> {
                  ClaimManifest.Result result = allocation.results().get(i);
                  Share share = shares.get(i);
                  return result.request().equals(share.request())
                      && result.device().equals(share.deviceId())
                      && result.adminAccess() == share.adminAccess()
                      && Objects.equals(result.shareId(), share.shared() ? share.id() : null)
                      && (!share.shared() || result.consumedCapacity().equals(share.granted()));
                });
  }

  void adopt(ClaimDraft claim, ClaimManifest.Allocation allocation, String source) {
    List<Share> shares = new ArrayList<>();

    for (ClaimManifest.Result result : allocation.results()) {
      String id = result.shareId();
      if (id != null && (application.state().claims().hasShare(id) || !shareIds.add(id))) {
        String field = "status.allocation.devices.results[" + shares.size() + "].shareID";
        application
            .errors()
            .add(new FieldError(field, "\"" + id + "\" is the id of another live share", source));
      }
      DeviceRequest request = requireNonNull(claim.spec().request(result.request()));
      shares.add(
          shareOf(
              Objects.requireNonNullElseGet(id, newId),
              result,
              request,
              find(result.device()),
              application.find(Kind.DEVICE_CLASS, request.deviceClassName())));
    }
    String node = allocation.reach().nodeName();
    Reach reach = node != null || shares.isEmpty() ? null : allocation.reach();
    application.record(
        new ShareAllocated(
            claim,
            node,
            shares,
            Charge.of(shares),
            Charging.Basis.ADOPTED,
            reach,
            allocation.config(),
            0,
            null),
        Outcome.Result.ADOPTED,
        Caveats.missingDevice(shares));
    dropOrphans(node, shares);
    if (node != null) {
      dropOrphans(null, shares);
    }
  }

  /** A driver that has reported them first would be told both to enforce and to remove them. */
  private void dropOrphans(@Nullable String node, List<Share> shares) {
    Set<String> orphans = application.state().watches().orphansOn(node);
    shares.stream()
        .filter(share -> orphans.contains(share.id()))
        .forEach(
            share -> application.recordSequel(new OrphanReported(node, share.id(), false, null)));
  }

  static Share shareOf(
      String id,
      ClaimManifest.Result result,
      DeviceRequest request,
      DeviceIndex.@Nullable Published published,
      @Nullable Stored<?> deviceClass) {
    boolean shared = result.shareId() != null;
    boolean holds = published != null && !result.adminAccess();
    Map<String, Quantity> granted = new HashMap<>(shared ? result.consumedCapacity() : Map.of());
    if (published != null && holds && !shared) {
      published
          .device()
          .capacity()
          .forEach((name, capacity) -> granted.put(name, capacity.value()));
    }
    ClassPolicy policy =
        deviceClass == null
            ? ClassPolicy.NONE
            : ((DeviceClass) deviceClass.object()).policyOrNone();
    return new Share(
        id,
        request.name(),
        request.deviceClassName(),
        result.device().driver(),
        result.device().pool(),
        result.device().device(),
        published == null ? null : published.device().hardwareId(),
        shared,
        request.capacity(),
        granted,
        published == null ? Share.UNKNOWN_VERSION : published.sliceVersion(),
        deviceClass == null ? Share.UNKNOWN_VERSION : deviceClass.version(),
        result.adminAccess(),
        published != null && holds ? published.device().consumesCounters() : List.of(),
        result.bindingConditions(),
        policy.termsFor(result.device().driver(), granted.keySet(), false).untimed());
  }

  private DeviceIndex.@Nullable Published find(DeviceId device) {
    if (inBatch == null) {
      inBatch = devicesOf(application.batch());
    }
    DeviceIndex.Published published = inBatch.get(device);
    return published == null ? application.state().index().find(device) : published;
  }

  /** A newer generation of a pool stands in for an older one. */
  private static Map<DeviceId, DeviceIndex.Published> devicesOf(Inventory batch) {
    Map<DeviceId, DeviceIndex.Published> devices = new HashMap<>();
    List<Stored<?>> slices = new ArrayList<>(batch.all(Kind.RESOURCE_SLICE));
    slices.sort(
        Comparator.comparingLong(stored -> ((ResourceSlice) stored.object()).pool().generation()));
    for (Stored<?> stored : slices) {
      ResourceSlice slice = (ResourceSlice) stored.object();
      for (Device device : slice.devices()) {
        devices.put(
            new DeviceId(slice.driver(), slice.pool().name(), device.name()),
            new DeviceIndex.Published(device, stored.version()));
      }
    }
    return devices;
  }
}
