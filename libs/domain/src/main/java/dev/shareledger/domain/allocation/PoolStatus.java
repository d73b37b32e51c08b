package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.value.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pool's devices, counted as in Kubernetes' ResourcePoolStatusRequest.
 *
 * @param nodeName null unless all of it is one node's own
 * @param allocatedDevices with at least one share, so a shareable one may still have room
 * @param unavailableDevices among the others, those that are tainted or on a closed node
 * @param validationError in place of the counts, if the pool is incomplete or invalid
 */
public record PoolStatus(
    String driver,
    String poolName,
    @Nullable String nodeName,
    long generation,
    int resourceSliceCount,
    @Nullable Integer totalDevices,
    @Nullable Integer allocatedDevices,
    @Nullable Integer unavailableDevices,
    @Nullable Integer availableDevices,
    @Nullable String validationError) {

  /** Pools are in the order of this. */
  public String key() {
    return driver + "/" + poolName;
  }

  /** The pools after a key, of one driver or name where that is given. */
  public static Page<PoolStatus> page(
      DeviceIndex index,
      SelectorEngine selectors,
      @Nullable String driver,
      @Nullable String name,
      String after,
      int limit) {
    index.caches();
    int slash = after.indexOf('/');
    PoolId from =
        slash < 0
            ? new PoolId(requireNonNullElse(driver, ""), "")
            : new PoolId(after.substring(0, slash), after.substring(slash + 1));
    Sieve sieve = new Sieve(selectors);
    List<PoolStatus> found =
        index.supply().catalog().ordered().tailMap(from, false).entrySet().stream()
            .takeWhile(pool -> driver == null || driver.equals(pool.getKey().driver()))
            .filter(pool -> name == null || name.equals(pool.getKey().name()))
            .limit(limit + 1L)
            .map(pool -> of(pool.getKey(), pool.getValue(), index.supply(), sieve))
            .toList();
    return new Page<>(found, null).cut(limit, PoolStatus::key);
  }

  private static PoolStatus of(PoolId id, Pool pool, Supply supply, Sieve sieve) {
    ResourceSlice.Pool declared = pool.slices().get(0).content().pool();
    int slices = pool.slices().size();
    String node =
        pool.reaches().size() == 1 ? pool.reaches().values().iterator().next().nodeName() : null;
    if (!pool.isUsable()) {
      String error =
          slices != declared.resourceSliceCount()
              ? "It has " + slices + " of its " + declared.resourceSliceCount() + " slices."
              : "Its slices disagree on their count, name a device or counter set twice, or draw on a counter that is not there.";
      return new PoolStatus(
          id.driver(),
          id.name(),
          node,
          declared.generation(),
          slices,
          null,
          null,
          null,
          null,
          error);
    }
    int allocated = 0;
    int unavailable = 0;
    for (Offer offer : pool.offers()) {
      if (!supply.holdings().of(offer.id(), View.HELD).isEmpty()) {
        allocated++;
      } else if (supply.obstacleTo(offer) != null
          || !supply.overlays().taintsOf(offer, sieve).isEmpty()) {
        unavailable++;
      }
    }
    int total = pool.offers().size();
    return new PoolStatus(
        id.driver(),
        id.name(),
        node,
        declared.generation(),
        slices,
        total,
        allocated,
        unavailable,
        total - allocated - unavailable,
        null);
  }
}
