package dev.shareledger.domain.command;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.NodeChoice;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings that a cluster can have. They are stored as text, by name. */
public final class ClusterSettings {
  public static final String NODE_CHOICE = "nodeChoice";
  public static final String QUEUE_OVERTAKES = "queueOvertakes";

  private static final int DEFAULT_OVERTAKES = 4;

  private ClusterSettings() {}

  /** What is wrong with a setting, naming the value; null if nothing is. */
  public static @Nullable String faultOf(String name, String value) {
    return switch (name) {
      case NODE_CHOICE -> NodeChoice.named(value) == null ? "must be first, pack or spread" : null;
      case QUEUE_OVERTAKES ->
          value.matches("0|[1-9][0-9]{0,5}") ? null : "must be a whole number from 0 to 999999";
      default -> "is not a setting; there are " + NODE_CHOICE + " and " + QUEUE_OVERTAKES;
    };
  }

  public static NodeChoice nodeChoice(Map<String, String> settings) {
    return requireNonNullElse(
        NodeChoice.named(settings.getOrDefault(NODE_CHOICE, "")), NodeChoice.FIRST);
  }

  /** How many claims may pass a waiting one before room is kept for it. */
  public static int queueOvertakes(Map<String, String> settings) {
    String value = settings.get(QUEUE_OVERTAKES);
    return value == null ? DEFAULT_OVERTAKES : Integer.parseInt(value);
  }
}
