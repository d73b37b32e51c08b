package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** One device during a search: what it really has left, less the picks so far. */
final class Slot {
  /**
   * How it stands after some picks.
   *
   * @param claims a bit for each claim that has it whole
   * @param taken whether one of those holds it, which admin access does not
   */
  record State(List<Quantity> left, long claims, boolean taken, boolean picked) {}

  private final int number;
  private final Member member;
  private final int[] counters;
  private final Deque<State> states = new ArrayDeque<>(2);

  /** Takes the search's number for each counter that the device draws on. */
  Slot(int number, Member member, int[] counters) {
    this.number = number;
    this.member = member;
    this.counters = counters;
    states.push(new State(member.left(), 0, false, false));
  }

  /** Counts from 0 within one search. */
  int number() {
    return number;
  }

  boolean isShareable() {
    return member.offer().device().allowMultipleAllocations();
  }

  State state() {
    return states.element();
  }

  List<Quantity> left() {
    return state().left();
  }

  boolean isTakenFor(Pick pick) {
    Way way = pick.way();
    return (pick.isWhole() && state().picked())
        || (state().claims() >> way.claim() & 1) != 0
        || (state().taken() && !way.request().adminAccess());
  }

  /** What one more pick would take of the counters. A shareable device pays once. */
  List<Draw> draws() {
    return isShareable() && state().picked() ? List.of() : member.standing().draws();
  }

  int counterOf(int draw) {
    return counters[draw];
  }

  void take(Pick pick, List<Quantity> amounts) {
    Way way = pick.way();
    State now = state();
    states.push(
        isShareable()
            ? new State(Amounts.minus(now.left(), amounts), 0, now.taken() || pick.isWhole(), true)
            : new State(
                now.left(),
                now.claims() | 1L << way.claim(),
                now.taken() || !way.request().adminAccess(),
                true));
  }

  void giveBack() {
    states.pop();
  }
}
