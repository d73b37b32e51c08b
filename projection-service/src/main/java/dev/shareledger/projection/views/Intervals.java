package dev.shareledger.projection.views;

import dev.shareledger.domain.value.Stamp;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a batch does to rows that each hold from one event to another. A row that begins and ends
 * within the batch is written once.
 */
final class Intervals<K, V> {
  record Row<V>(V value, Stamp from, @Nullable Stamp to) {}

  private final Map<K, Row<V>> open = new LinkedHashMap<>();
  private final List<Row<V>> ended = new ArrayList<>();
  private final Map<K, Stamp> endedEarlier = new LinkedHashMap<>();

  /** Begins a row for a key that has none. */
  void begin(K key, V value, Stamp at) {
    open.put(key, new Row<>(value, at, null));
  }

  /** Ends the key's row, if it has one here or in the table. */
  void end(K key, Stamp at) {
    Row<V> row = open.remove(key);
    if (row == null) {
      endedEarlier.putIfAbsent(key, at);
    } else {
      ended.add(new Row<>(row.value(), row.from(), at));
    }
  }

  /** The keys whose rows from earlier batches end. Write these first. */
  Map<K, Stamp> endings() {
    return endedEarlier;
  }

  List<Row<V>> newRows() {
    return Stream.concat(ended.stream(), open.values().stream()).toList();
  }
}
