package dev.shareledger.domain.command;

import dev.shareledger.domain.value.Sorted;
import java.time.Instant;
import java.util.Map;

/**
 * A cluster's own settings.
 *
 * @param version the position of the event that last changed them
 */
public record ClusterInfo(
    String mode, Map<String, String> settings, Instant createdAt, long version) {
  public static final String AUTHORITY = "authority";
  public static final String MIRROR = "mirror";

  public ClusterInfo {
    settings = Sorted.copyOf(settings);
  }

  public boolean mirrors() {
    return mode.equals(MIRROR);
  }
}
