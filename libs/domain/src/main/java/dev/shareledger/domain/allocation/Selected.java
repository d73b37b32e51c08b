package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Taint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A device that a request's selectors picked, or failed on.
 *
 * @param capacity less any reserve
 * @param taints those that repel, from its slice and from rules
 * @param isolated whether it serves one tenant at a time
 * @param whole whether it is shareable, and the request gets all of it since sharing is off
 */
record Selected(
    Offer offer,
    Map<String, Capacity> capacity,
    List<Taint> taints,
    @Nullable String selectorError,
    boolean isolated,
    boolean whole) {}
