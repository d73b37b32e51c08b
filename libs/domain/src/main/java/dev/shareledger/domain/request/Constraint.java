package dev.shareledger.domain.request;

import java.util.List;
import java.util.Locale;

/**
 * A rule across the devices of one claim.
 *
 * @param attribute a name with its domain
 * @param requests the requests that it binds; empty means all
 */
public record Constraint(Type type, String attribute, List<String> requests) {
  public Constraint {
    requests = List.copyOf(requests);
  }

  /** Prints as the field that states it in a ResourceClaim. */
  public enum Type {
    MATCH,
    DISTINCT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT) + "Attribute";
    }
  }
}
