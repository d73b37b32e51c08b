package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Field;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The fields that Kubernetes defines for one object. Those that would change a decision, but that
 * the ledger cannot honour, are accepted only while they are null, false or empty.
 */
public final class Shape {
  private final Set<String> known;
  private final Map<String, String> unsupported;

  private Shape(Set<String> known, Map<String, String> unsupported) {
    this.known = known;
    this.unsupported = unsupported;
  }

  public static Shape of(String... fields) {
    return new Shape(Set.of(fields), Map.of());
  }

  public Shape with(String... fields) {
    Set<String> all = new HashSet<>(known);
    all.addAll(List.of(fields));
    return new Shape(Set.copyOf(all), unsupported);
  }

  /**
   * Adds fields that are refused when set.
   *
   * @param reason what the ledger does instead
   */
  public Shape refusing(String reason, String... fields) {
    Map<String, String> all = new LinkedHashMap<>(unsupported);
    for (String field : fields) {
      all.put(field, reason);
    }
    return new Shape(with(fields).known, all);
  }

  /** Records a fault for each unknown or unsupported field, and returns the same object. */
  public Field check(Field object) {
    object.object(known);
    for (Map.Entry<String, String> refused : unsupported.entrySet()) {
      Field field = object.get(refused.getKey());
      if (field.isSet()) {
        field.tolerance().reject(refused.getKey() + " is not supported; " + refused.getValue());
      }
    }
    return object;
  }
}
