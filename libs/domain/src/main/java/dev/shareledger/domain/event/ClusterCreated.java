package dev.shareledger.domain.event;

import dev.shareledger.domain.value.Sorted;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first event of every log. */
public record ClusterCreated(String mode, Map<String, String> settings) implements Event {
  public ClusterCreated {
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
