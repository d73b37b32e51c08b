package dev.shareledger.domain.event;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cluster's settings were replaced whole. */
public record ClusterConfigured(Map<String, String> settings) implements Event {
  public ClusterConfigured {
    settings = Sorted.copyOf(settings);
  }

  @Override
  public @Nullable String tenant() {
    return null;
  }

  @Override
  public @Nullable String subject() {
    return null;
  }
}
