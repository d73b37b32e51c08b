package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * For each count that has been asked for, the sites that have so many of a group's devices, and
 * what so many have left. So a request for eight passes over the nodes where seven have room.
 */
final class Crowds {
  /** For each capacity, what the last of the roomiest few has left. */
  private record Crowd(String key, List<Quantity> left) implements Seat {
    @Override
    public int place() {
      return 0;
    }
  }

  private record Level(RoomTree<Crowd> crowds, Set<String> stale) {}

  private final RoomTree<Member> members;
  private final Map<Integer, Level> levels = new HashMap<>();

  Crowds(RoomTree<Member> members) {
    this.members = members;
  }

  void changed(String key, int groupSize) {
    if (!levels.isEmpty()) {
      levels.values().forEach(level -> level.stale().add(key));
      // One that nobody asks for any more would collect keys for ever.
      levels.values().removeIf(level -> level.stale().size() > groupSize + 64);
    }
  }

  RoomTree<? extends Seat> of(int count) {
    if (count == 1) {
      return members;
    }
    Level level = levels.get(count);
    if (level == null) {
      level = new Level(new RoomTree<>(), new LinkedHashSet<>());
      for (Member member : members.list(null, List.of(), Integer.MAX_VALUE)) {
        level.stale().add(member.key());
      }
      levels.put(count, level);
    }
    for (Iterator<String> stale = level.stale().iterator(); stale.hasNext(); stale.remove()) {
      String key = stale.next();
      List<Member> here = members.list(key, List.of(), Integer.MAX_VALUE);
      if (here.size() < count) {
        level.crowds().remove(new Crowd(key, List.of()));
      } else {
        level.crowds().put(new Crowd(key, leftOf(here, count)));
      }
    }
    return level.crowds();
  }

  private static List<Quantity> leftOf(List<Member> members, int count) {
    Quantity[] left = new Quantity[members.get(0).left().size()];
    Quantity[] column = new Quantity[members.size()];
    for (int capacity = 0; capacity < left.length; capacity++) {
      for (int i = 0; i < column.length; i++) {
        column[i] = members.get(i).left().get(capacity);
      }
      Arrays.sort(column);
      left[capacity] = column[column.length - count];
    }
    return List.of(left);
  }
}
