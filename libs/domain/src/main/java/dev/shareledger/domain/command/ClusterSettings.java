package dev.shareledger.domain.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.inventory.Sharing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings that a cluster can have. They are stored as text, by name. */
public final class ClusterSettings {
  public static final String NODE_CHOICE = "nodeChoice";
  public static final String QUEUE_OVERTAKES = "queueOvertakes";
  public static final String SHARING = "sharing";
  public static final String LEAK_SECONDS = "leakSeconds";
  public static final String MASS_LOSS = "massLoss";

  public static final String RESIZE_SECONDS = "resizeSeconds";
  public static final String APPROVE_RESTARTS = "approveRestarts";
  public static final String APPROVE_ABOVE = "approveAbove";
  public static final String MAINTENANCE_WINDOW = "maintenanceWindow";

  public static final String NOMINATIONS = "nominations";
  public static final String PREEMPTION = "preemption";
  public static final String VICTIM_SECONDS = "victimSeconds";
  public static final String VOLUME_REPORT_SECONDS = "volumeReportSeconds";
  public static final String VOLUME_LIMIT_SECONDS = "volumeLimitSeconds";

  public static final String SKEW_SECONDS = "skewSeconds";
  public static final String STUCK_SECONDS = "stuckSeconds";

  public static final String USUAL_MASS_LOSS = "10%";
  private static final List<String> NAMES =
      List.of(
          NODE_CHOICE,
          QUEUE_OVERTAKES,
          SHARING,
          LEAK_SECONDS,
          MASS_LOSS,
          RESIZE_SECONDS,
          APPROVE_RESTARTS,
          APPROVE_ABOVE,
          MAINTENANCE_WINDOW,
          NOMINATIONS,
          PREEMPTION,
          VICTIM_SECONDS,
          VOLUME_REPORT_SECONDS,
          VOLUME_LIMIT_SECONDS,
          SKEW_SECONDS,
          STUCK_SECONDS);
  private static final int DEFAULT_OVERTAKES = 4;

  private ClusterSettings() {}

  /** What is wrong with a setting, naming the value; null if nothing is. */
  public static @Nullable String faultOf(String name, String value) {
    return switch (name) {
      case NODE_CHOICE -> NodeChoice.named(value) == null ? "must be first, pack or spread" : null;
      case QUEUE_OVERTAKES, VOLUME_REPORT_SECONDS ->
          value.matches("0|[1-9][0-9]{0,5}") ? null : "must be a whole number from 0 to 999999";
      case PREEMPTION -> value.matches("on|off") ? null : "must be on or off";
      case SHARING, NOMINATIONS ->
          Sharing.named(value) == null ? "must be on, canary or off" : null;
      case APPROVE_RESTARTS -> value.matches("true|false") ? null : "must be true or false";
      case APPROVE_ABOVE ->
          ApprovalPolicy.parseAbove(value) == null
              ? "must be a list such as cpu=8,memory=64Gi"
              : null;
      case MAINTENANCE_WINDOW ->
          ApprovalPolicy.Window.parse(value) == null
              ? "must be hours in UTC, such as 02:00-06:00 or Sat,Sun 22:00-04:00"
              : null;
      case LEAK_SECONDS,
          RESIZE_SECONDS,
          VICTIM_SECONDS,
          VOLUME_LIMIT_SECONDS,
          SKEW_SECONDS,
          STUCK_SECONDS ->
          value.matches("[1-9][0-9]{0,5}") ? null : "must be a whole number from 1 to 999999";
      case MASS_LOSS ->
          value.matches("[1-9][0-9]{0,5}|(100|[1-9][0-9]?)%")
              ? null
              : "must be a number of nodes from 1 to 999999, or from 1% to 100%";
      default -> "is not a setting; there are " + String.join(", ", NAMES);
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

  public static Sharing sharing(Map<String, String> settings) {
    String value = settings.get(SHARING);
    return value == null ? Sharing.ON : requireNonNull(Sharing.named(value));
  }

  /** How long a driver may take to let go before that is a finding. */
  public static long leakSeconds(Map<String, String> settings) {
    return Long.parseLong(settings.getOrDefault(LEAK_SECONDS, "300"));
  }

  /** How many of so many watched nodes, lost at once, halt automatic freeing. */
  public static long massLoss(Map<String, String> settings, int watched) {
    String value = settings.getOrDefault(MASS_LOSS, USUAL_MASS_LOSS);
    long number = Long.parseLong(value.replace("%", ""));
    // One node is never many.
    return value.endsWith("%") ? Math.max(2, (number * watched + 99) / 100) : number;
  }

  /** How long a pod's resize may wait for room, and then for its node. */
  public static long resizeSeconds(Map<String, String> settings) {
    return Long.parseLong(settings.getOrDefault(RESIZE_SECONDS, "600"));
  }

  public static ApprovalPolicy approvals(Map<String, String> settings) {
    String above = settings.get(APPROVE_ABOVE);
    String window = settings.get(MAINTENANCE_WINDOW);
    return new ApprovalPolicy(
        "true".equals(settings.get(APPROVE_RESTARTS)),
        above == null ? Map.of() : requireNonNull(ApprovalPolicy.parseAbove(above)),
        window == null ? null : ApprovalPolicy.Window.parse(window));
  }

  /** Outside nominations are rolled out as sharing is. */
  public static Sharing nominations(Map<String, String> settings) {
    return requireNonNullElse(Sharing.named(settings.get(NOMINATIONS)), Sharing.ON);
  }

  public static boolean preemption(Map<String, String> settings) {
    return !"off".equals(settings.get(PREEMPTION));
  }

  /** How long a victim is waited for, beyond its grace period. */
  public static long victimSeconds(Map<String, String> settings) {
    return Long.parseLong(settings.getOrDefault(VICTIM_SECONDS, "30"));
  }

  /** The least time between two reports of a volume limit, unless the second lowers it. */
  public static long volumeReportSeconds(Map<String, String> settings) {
    return Long.parseLong(settings.getOrDefault(VOLUME_REPORT_SECONDS, "10"));
  }

  /** How long a reported volume limit is good for; null for ever. */
  public static @Nullable Long volumeLimitSeconds(Map<String, String> settings) {
    String value = settings.get(VOLUME_LIMIT_SECONDS);
    return value == null ? null : Long.valueOf(value);
  }

  /** How far a mirror's watches may be apart, and so how long a finding must hold. */
  public static long skewSeconds(Map<String, String> settings) {
    return Long.parseLong(settings.getOrDefault(SKEW_SECONDS, "15"));
  }

  /** How long a mirrored nomination or resize may take before that is a finding. */
  public static long stuckSeconds(Map<String, String> settings) {
    return Long.parseLong(settings.getOrDefault(STUCK_SECONDS, "300"));
  }
}
