package dev.shareledger.domain.device;

import java.util.HashMap;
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

  /** The way that some values spell a name, or the name itself if they lack it. */
  public static String spelling(Map<String, ?> values, String driver, String name) {
    String wanted = canonical(driver, name);
    return values.keySet().stream()
        .filter(each -> canonical(driver, each).equals(wanted))
        .findFirst()
        .orElse(name);
  }

  /** Some values, with others in the place of those of the same name. */
  public static <V> Map<String, V> overlaid(
      Map<String, V> values, String driver, Map<String, V> others) {
    Map<String, V> all = new HashMap<>(values);
    all.keySet().removeIf(name -> find(others, driver, name) != null);
    all.putAll(others);
    return all;
  }
}
