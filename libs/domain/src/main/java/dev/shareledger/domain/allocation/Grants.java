package dev.shareledger.domain.allocation;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the picks of a search into what each claim is granted. */
final class Grants {
  private Grants() {}

  static Placement of(
      List<ClaimSpec> claims, @Nullable String node, List<Pick> picks, Supplier<String> newId) {
    List<Placement.Grant> grants = new ArrayList<>();
    for (ClaimSpec spec : claims) {
      int claim = grants.size();
      List<Pick> own =
          claims.size() == 1
              ? picks
              : picks.stream().filter(pick -> pick.way().claim() == claim).toList();
      List<AllocatedConfig> config = configOf(spec, own);
      if (config.size() > AllocatedConfig.MAX) {
        return new Placement.Denied(claim, Refusals.tooMuchConfig(config.size()));
      }
      grants.add(
          new Placement.Grant(
              node,
              own.stream().map(pick -> shareOf(pick, newId.get())).toList(),
              reachOf(own),
              config));
    }
    return new Placement.Granted(grants);
  }

  /**
   * From the device itself: its group may have been founded by one that writes 1Gi as 1073741824.
   */
  static Map<String, Quantity> amountsOf(Pick pick) {
    return pick.member().standing().condition().granted(pick.way().request().capacity());
  }

  private static Share shareOf(Pick pick, String shareId) {
    DeviceRequest request = pick.way().request();
    Offer offer = pick.member().offer();
    Device device = offer.device();
    boolean shared = pick.member().standing().condition().divides();
    return new Share(
        shareId,
        request.name(),
        request.deviceClassName(),
        offer.id().driver(),
        offer.id().pool(),
        offer.id().device(),
        device.hardwareId(),
        shared,
        request.capacity(),
        request.adminAccess() && !shared ? Map.of() : amountsOf(pick),
        offer.sliceVersion(),
        pick.way().classVersion(),
        request.adminAccess(),
        request.adminAccess() ? List.of() : device.consumesCounters(),
        device.bindingConditions(),
        pick.way()
            .deviceClass()
            .policyOrNone()
            .termsFor(
                offer.id().driver(),
                device.capacity().keySet(),
                device.bindingConditions() != null));
  }

  private static @Nullable Reach reachOf(List<Pick> picks) {
    NodeSelector joined = null;
    for (Pick pick : picks) {
      Offer offer = pick.member().offer();
      if (offer.node() != null || offer.device().bindsToNode()) {
        return null;
      }
      NodeSelector own = offer.reach().nodeSelector();
      if (own != null) {
        joined = joined == null ? own : joined.and(own);
      }
    }
    if (joined == null) {
      return picks.isEmpty() ? null : Reach.ALL;
    }
    return Reach.of(joined);
  }

  /**
   * Each class's entries once, with the requests that used it; then the claim's own, unless they
   * are only for choices not taken.
   */
  private static List<AllocatedConfig> configOf(ClaimSpec spec, List<Pick> picks) {
    Map<String, DeviceClass> classes = new LinkedHashMap<>();
    for (Pick pick : picks) {
      if (!pick.way().deviceClass().config().isEmpty()) {
        classes.putIfAbsent(pick.way().deviceClass().name(), pick.way().deviceClass());
      }
    }
    List<AllocatedConfig> config = new ArrayList<>();
    classes.forEach(
        (name, deviceClass) -> {
          List<String> requests =
              picks.stream()
                  .map(pick -> pick.way().request())
                  .filter(request -> request.deviceClassName().equals(name))
                  .map(DeviceRequest::name)
                  .distinct()
                  .toList();
          deviceClass
              .config()
              .forEach(opaque -> config.add(new AllocatedConfig(true, requests, opaque)));
        });
    for (ClaimSpec.Config own : spec.config()) {
      if (own.requests().isEmpty()
          || picks.stream().anyMatch(pick -> pick.way().request().amongst(own.requests()))) {
        config.add(new AllocatedConfig(false, own.requests(), own.opaque()));
      }
    }
    return config;
  }
}
