package dev.shareledger.domain.request;

import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.value.Sparse;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a claim asks for. It never changes.
 *
 * @param requests with the choices of a prioritized list next to each other, in their order
 */
public record ClaimSpec(
    List<DeviceRequest> requests, List<Constraint> constraints, @Sparse List<Config> config) {
  /** The most devices that one claim can be given. */
  public static final int MAX_RESULTS = 32;

  public ClaimSpec {
    requests = List.copyOf(requests);
    constraints = List.copyOf(constraints);
    config = List.copyOf(config);
  }

  public ClaimSpec(List<DeviceRequest> requests, List<Constraint> constraints) {
    this(requests, constraints, List.of());
  }

  /**
   * What the claim tells a driver.
   *
   * @param requests empty means all
   */
  public record Config(List<String> requests, DriverConfig opaque) {
    public Config {
      requests = List.copyOf(requests);
    }
  }

  /**
   * For each request as its author wrote it, its choices; one that is no prioritized list has one.
   */
  public List<List<DeviceRequest>> choices() {
    List<List<DeviceRequest>> choices = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= requests.size(); end++) {
      if (end == requests.size()
          || !requests.get(end).parent().equals(requests.get(start).parent())) {
        choices.add(requests.subList(start, end));
        start = end;
      }
    }
    return choices;
  }

  /** The request or choice that a result names, or null if there is none. */
  public @Nullable DeviceRequest request(String name) {
    return requests.stream().filter(request -> request.name().equals(name)).findAny().orElse(null);
  }
}
