package dev.shareledger.audit.capacity;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.QualifiedNames;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Names capacities in a report. Two drivers' capacities of one name are different things. */
public final class CapacityNames {
  /** A capacity, under its canonical name. */
  public record Key(String driver, String name) {}

  private final Map<Key, String> spellings = new HashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();

  /** The first spelling of a capacity is the one that is shown. */
  public Key add(String driver, String name) {
    Key key = new Key(driver, QualifiedNames.canonical(driver, name));
    if (spellings.putIfAbsent(key, name) == null) {
      uses.merge(name, 1, Integer::sum);
    }
    return key;
  }

  /** A bare name that two drivers use gets each driver's domain. */
  public String nameOf(Key key) {
    String name = requireNonNull(spellings.get(key));
    return uses.getOrDefault(name, 0) > 1 && !name.contains("/") ? key.driver() + "/" + name : name;
  }

  public <T> SortedMap<String, T> byName(Map<Key, T> values, BinaryOperator<T> plus) {
    SortedMap<String, T> named = new TreeMap<>();
    values.forEach((key, value) -> named.merge(nameOf(key), value, plus));
    return named;
  }
}
