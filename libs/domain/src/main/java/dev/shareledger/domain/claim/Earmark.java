package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Room that is kept for a waiting claim as it comes free. It is no grant, and is charged to nobody.
 *
 * @param until when another node is tried, in case this one's holders never leave
 * @param moves how often that has happened
 */
public record Earmark(String node, List<Part> parts, Instant until, int moves) {
  public Earmark {
    parts = List.copyOf(parts);
  }

  /** What is kept of one device. */
  public record Part(
      String driver, String pool, String device, boolean shared, Map<String, Quantity> amounts) {
    public Part {
      amounts = Sorted.copyOf(amounts);
    }

    public DeviceId deviceId() {
      return new DeviceId(driver, pool, device);
    }
  }
}
