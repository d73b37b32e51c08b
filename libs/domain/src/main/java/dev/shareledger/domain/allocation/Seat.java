package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;

/** An entry of a {@link RoomTree}. */
interface Seat {
  /** That of its site, in a {@link NodeOrder}. */
  String key();

  /** Its index at its site. */
  int place();

  List<Quantity> left();

  default int compareOrder(Seat other) {
    int byKey = key().compareTo(other.key());
    return byKey == 0 ? Integer.compare(place(), other.place()) : byKey;
  }
}
