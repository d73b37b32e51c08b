package dev.shareledger.domain.share;

import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a driver says of a share's device. In a report, a part that is null stays as it was.
 *
 * @param data a JSON object, as compact text with its keys in order
 */
public record DeviceStatus(
    @Nullable Health health,
    @Nullable String healthMessage,
    @Nullable List<Condition> conditions,
    @Nullable String data,
    @Nullable Network networkData) {
  public static final DeviceStatus NONE = new DeviceStatus(null, null, null, null, null);

  /** It informs, and decides nothing. */
  public enum Health {
    HEALTHY,
    UNHEALTHY,
    UNKNOWN;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /** As in Kubernetes; the status is {@code True}, {@code False} or {@code Unknown}. */
  public record Condition(
      String type,
      String status,
      @Nullable String reason,
      @Nullable String message,
      @Nullable Instant lastTransitionTime) {}

  /** The interface that a share of a network device became. */
  public record Network(
      @Nullable String interfaceName, @Sparse List<String> ips, @Nullable String hardwareAddress) {
    public Network {
      ips = List.copyOf(ips);
    }
  }

  public DeviceStatus {
    conditions = conditions == null ? null : List.copyOf(conditions);
  }

  public DeviceStatus updatedBy(DeviceStatus news) {
    return new DeviceStatus(
        news.health == null ? health : news.health,
        news.health == null ? healthMessage : news.healthMessage,
        news.conditions == null ? conditions : news.conditions,
        news.data == null ? data : news.data,
        news.networkData == null ? networkData : news.networkData);
  }

  public boolean holds(String type) {
    return conditions != null
        && conditions.stream()
            .anyMatch(each -> each.type().equals(type) && each.status().equals("True"));
  }
}
