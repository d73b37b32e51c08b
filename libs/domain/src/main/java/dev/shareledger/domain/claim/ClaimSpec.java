package dev.shareledger.domain.claim;

import java.util.List;

/** What a claim asks for. It never changes. */
public record ClaimSpec(List<DeviceRequest> requests, List<Constraint> constraints) {
  /** The most devices that one claim can be given. */
  public static final int MAX_RESULTS = 32;

  public ClaimSpec {
    requests = List.copyOf(requests);
    constraints = List.copyOf(constraints);
  }
}
