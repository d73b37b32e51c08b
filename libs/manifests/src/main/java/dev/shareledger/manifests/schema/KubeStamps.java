package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Field;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The times that Kubernetes itself has put on an object. One that cannot be read counts as absent.
 */
public final class KubeStamps {
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");

  private KubeStamps() {}

  /** Go's zero time counts as absent too. */
  public static @Nullable Instant of(Field field) {
    return field.tolerance().read(Taints::time).filter(time -> time.isAfter(EARLIEST)).orElse(null);
  }

  public static @Nullable Instant ofCondition(Field condition) {
    return of(condition.get("lastTransitionTime"));
  }

  /** An absent field if the status has none of this type. */
  public static Field condition(Field status, String type, int max) {
    Field conditions = status.get("conditions");
    return conditions.objects(max).stream()
        .filter(each -> each.get("type").excerpt().equals(type))
        .findFirst()
        .orElseGet(() -> conditions.entry(type));
  }
}
