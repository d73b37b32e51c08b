package dev.shareledger.domain.device;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names of attributes and capacities: {@code id} means the same as {@code <driver>/id}. */
public final class QualifiedNames {
  private QualifiedNames() {}

  /** The one spelling that charges are kept under: bare in the driver's domain, else qualified. */
  public static String canonical(String driver, String name) {
    return name.indexOf('/') == driver.length() && name.startsWith(driver)
        ? name.substring(driver.length() + 1)
        : name;
  }

  /** Finds a value under either spelling of its name. */
  public static <V> @Nullable V find(Map<String, V> values, String driver, String name) {
    V found = values.get(name);
    if (found != null) {
      return found;
    }
    return values.get(name.indexOf('/') < 0 ? driver + "/" + name : canonical(driver, name));
  }
}
