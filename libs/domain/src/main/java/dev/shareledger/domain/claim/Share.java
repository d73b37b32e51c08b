package dev.shareledger.domain.claim;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.domain.share.ShareTerms;
import dev.shareledger.domain.share.Size;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One device, or a part of it, granted to one request.
 *
 * @param deviceUuid the card's own identity, where its driver publishes one
 * @param shared false if the device is held whole
 * @param granted every capacity of the device, under the name that its slice gave it; none for
 *     admin access to a whole device
 * @param policyVersion the position of the slice whose capacities and policies were used
 * @param classVersion the position of the device class that was used
 * @param adminAccess it holds nothing, whatever {@code granted} says
 * @param counters what the device takes of its pool's counters, once for all of its shares
 * @param terms null if its class set none
 */
public record Share(
    String id,
    String request,
    String deviceClass,
    String driver,
    String pool,
    String device,
    @Nullable String deviceUuid,
    boolean shared,
    Map<String, Quantity> requested,
    Map<String, Quantity> granted,
    long policyVersion,
    long classVersion,
    @Sparse boolean adminAccess,
    @Sparse List<CounterSet> counters,
    @Nullable BindingConditions bindingConditions,
    @Nullable ShareTerms terms) {
  /** The version of a slice or class that the ledger did not have when it adopted a share. */
  public static final long UNKNOWN_VERSION = -1;

  public Share {
    requested = Sorted.copyOf(requested);
    granted = Sorted.copyOf(granted);
    counters = List.copyOf(counters);
    terms = ShareTerms.NONE.equals(terms) ? null : terms;
  }

  public Share(
      String id,
      String request,
      String deviceClass,
      String driver,
      String pool,
      String device,
      @Nullable String deviceUuid,
      boolean shared,
      Map<String, Quantity> requested,
      Map<String, Quantity> granted,
      long policyVersion,
      long classVersion,
      boolean adminAccess,
      List<CounterSet> counters,
      @Nullable BindingConditions bindingConditions) {
    this(
        id,
        request,
        deviceClass,
        driver,
        pool,
        device,
        deviceUuid,
        shared,
        requested,
        granted,
        policyVersion,
        classVersion,
        adminAccess,
        counters,
        bindingConditions,
        null);
  }

  public Share(
      String id,
      String request,
      String deviceClass,
      String driver,
      String pool,
      String device,
      @Nullable String deviceUuid,
      boolean shared,
      Map<String, Quantity> requested,
      Map<String, Quantity> granted,
      long policyVersion,
      long classVersion) {
    this(
        id,
        request,
        deviceClass,
        driver,
        pool,
        device,
        deviceUuid,
        shared,
        requested,
        granted,
        policyVersion,
        classVersion,
        false,
        List.of(),
        null);
  }

  public DeviceId deviceId() {
    return new DeviceId(driver, pool, device);
  }

  public ShareTerms termsOrNone() {
    return requireNonNullElse(terms, ShareTerms.NONE);
  }

  public Size size() {
    return new Size(requested, granted, policyVersion);
  }

  public Share sized(Size size) {
    return new Share(
        id,
        request,
        deviceClass,
        driver,
        pool,
        device,
        deviceUuid,
        shared,
        size.requested(),
        size.granted(),
        size.policyVersion(),
        classVersion,
        adminAccess,
        counters,
        bindingConditions,
        terms);
  }

  /** With the larger of its own amount and a resize's, for each capacity. */
  public Share atMost(@Nullable Resize resize) {
    if (resize == null) {
      return this;
    }
    Map<String, Quantity> larger = new HashMap<>(granted);
    resize.size().granted().forEach((name, amount) -> larger.merge(name, amount, Quantity::max));
    return sized(new Size(requested, larger, policyVersion));
  }
}
