package dev.shareledger.manifests.schema;

import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads maps whose keys name a device's attributes or capacities. */
public final class DeviceKeys {
  /** The most attributes and capacities that a device has in all. */
  public static final int MAX = 32;

  private DeviceKeys() {}

  /** Reads each entry, and refuses one name under both of its spellings. */
  public static <V> Map<String, V> read(
      Field map, String driver, Function<Field, Optional<V>> reader) {
    Map<String, V> values = new HashMap<>();
    Map<String, String> spellings = new HashMap<>();
    for (Field entry : map.entries(MAX)) {
      String name = NameForm.DEVICE_KEY.key(entry);
      String earlier = spellings.put(QualifiedNames.canonical(driver, name), name);
      if (earlier != null) {
        entry.reject(
            Excerpt.quoted(name)
                + " is a duplicate of "
                + Excerpt.quoted(earlier)
                + ": a bare name belongs to the driver's domain");
      }
      reader.apply(entry).ifPresent(value -> values.put(name, value));
    }
    return values;
  }

  /** The driver is empty where it is not known yet. */
  public static Map<String, Quantity> amounts(Field map, String driver) {
    return read(map, driver, DeviceKeys::amount);
  }

  /** Kubernetes admits a negative one, so a mirror must be able to say that. */
  private static Optional<Quantity> amount(Field entry) {
    String text = entry.tolerance().applies() ? entry.textOrNumber() : null;
    return text != null && text.startsWith("-")
        ? Optional.ofNullable(entry.amountIn(text.substring(1)))
            .map(size -> size.withValue(size.value().negate()))
        : Optional.ofNullable(entry.requiredAmount());
  }
}
