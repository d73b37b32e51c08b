package dev.shareledger.projection.feed;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;

/** What Kafka has delivered for one cluster. It may drop anything, since the log has it all. */
final class Inbox {
  private static final int MAX_BYTES = 16 * 1024 * 1024;

  private final NavigableMap<Long, Leaf> leaves = new TreeMap<>();
  private long bytes;

  synchronized void add(Leaf leaf) {
    if (bytes + leaf.bytes() <= MAX_BYTES && leaves.putIfAbsent(leaf.position(), leaf) == null) {
      bytes += leaf.bytes();
    }
  }

  /**
   * The whole commands that are here without a gap from a position on, ending soon after {@code
   * enough} events.
   */
  synchronized List<Leaf> run(long from, int enough) {
    drop(leaves.headMap(from));
    List<Leaf> run = new ArrayList<>();
    for (Leaf leaf : leaves.values()) {
      if (leaf.position() != from + run.size()) {
        break;
      }
      run.add(leaf);
      if (leaf.endsCommand() && run.size() >= enough) {
        break;
      }
    }
    return Leaf.wholeCommands(run);
  }

  /** Whether an event has come while an earlier one, at or after a position, has not. */
  synchronized boolean hasGapFrom(long position) {
    drop(leaves.headMap(position));
    return !leaves.isEmpty() && leaves.lastKey() - position >= leaves.size();
  }

  synchronized void dropFrom(long position) {
    drop(leaves.tailMap(position));
  }

  private void drop(SortedMap<Long, Leaf> part) {
    part.values().forEach(leaf -> bytes -= leaf.bytes());
    part.clear();
  }
}
