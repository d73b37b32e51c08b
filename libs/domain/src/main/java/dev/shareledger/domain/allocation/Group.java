package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Selected devices in the same condition, in the order that they are tried. */
final class Group {
  private final Condition condition;
  private final RoomTree<Member> members = new RoomTree<>();
  private final Crowds crowds = new Crowds(members);
  // Shares come in few sizes, so this is far shorter than the list of devices.
  private final Map<List<Quantity>, Integer> countByLeft = new LinkedHashMap<>();
  private int size;

  Group(Condition condition) {
    this.condition = condition;
  }

  Condition condition() {
    return condition;
  }

  int size() {
    return size;
  }

  RoomTree<Member> members() {
    return members;
  }

  /** The sites with so many of its devices, and a bound on what all of so many have left. */
  RoomTree<? extends Seat> crowdsOf(int devices) {
    return crowds.of(devices);
  }

  /** No site from this key up to the answer has so many devices with these amounts left. */
  @Nullable String keyFrom(String key, int devices, List<Quantity> needed) {
    Seat first = devices > size ? null : crowds.of(devices).firstFrom(key, needed);
    return first == null ? null : first.key();
  }

  int countWith(List<Quantity> needed) {
    int count = 0;
    if (members.firstFrom("", needed) != null) {
      for (Map.Entry<List<Quantity>, Integer> alike : countByLeft.entrySet()) {
        count += Amounts.covers(alike.getKey(), needed) ? alike.getValue() : 0;
      }
    }
    return count;
  }

  void add(Member member) {
    members.put(member);
    count(member, 1);
  }

  void remove(Member member) {
    members.remove(member);
    count(member, -1);
  }

  /** Both must be in the same place. */
  void replace(Member old, Member member) {
    members.put(member);
    count(member, 1);
    count(old, -1);
  }

  private void count(Member member, int change) {
    size += change;
    countByLeft.merge(member.left(), change, (old, more) -> old + more == 0 ? null : old + more);
    crowds.changed(member.key(), size);
  }
}
