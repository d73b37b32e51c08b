package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.List;

/** One device during a search: what it really has left, less the picks so far. */
final class Slot {
  private final int number;
  private final Offer offer;
  private final List<List<Quantity>> leftAfterPicks = new ArrayList<>(4);

  Slot(int number, Member member) {
    this.number = number;
    this.offer = member.offer();
    leftAfterPicks.add(member.left());
  }

  /** Counts from 0 within one search. */
  int number() {
    return number;
  }

  Offer offer() {
    return offer;
  }

  boolean isShareable() {
    return offer.device().allowMultipleAllocations();
  }

  boolean isTaken() {
    return leftAfterPicks.size() > 1 && !isShareable();
  }

  List<Quantity> left() {
    return leftAfterPicks.get(leftAfterPicks.size() - 1);
  }

  void take(List<Quantity> amounts) {
    leftAfterPicks.add(Amounts.minus(left(), amounts));
  }

  void giveBack() {
    leftAfterPicks.remove(leftAfterPicks.size() - 1);
  }
}
