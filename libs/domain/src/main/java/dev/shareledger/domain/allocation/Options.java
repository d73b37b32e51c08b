package dev.shareledger.domain.allocation;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** For each way, the devices of one node that fit on their own or, for "all", that it must have. */
final class Options {
  private final List<List<Pick>> byWay = new ArrayList<>();
  private final BitSet hopeless = new BitSet();
  private boolean selectorFails;
  private long looked;

  Options(String node, Demand demand, Scratch scratch) {
    for (Way way : demand.ways()) {
      List<Pick> found = new ArrayList<>();
      for (Member member : way.prospects().selection().membersOn(node)) {
        looked++;
        if (belongs(way, member)) {
          found.add(scratch.option(way, member));
        }
      }
      if (found.size() < way.count()) {
        hopeless.set(way.number());
      }
      byWay.add(found);
    }
  }

  private boolean belongs(Way way, Member member) {
    Fit fit = member.standing().within(way.prospects().quoteOf(member.group()));
    selectorFails |= fit instanceof Fit.Failure;
    if (!(fit instanceof Fit.Miss)) {
      return true;
    }
    boolean missed =
        way.request().all() && member.standing().condition().suits(way.request().capacity());
    if (missed) {
      hopeless.set(way.number());
    }
    return missed;
  }

  /** In the order that they are tried. */
  List<Pick> of(Way way) {
    return byWay.get(way.number());
  }

  /** How many devices a way takes here. */
  int countOf(Way way) {
    return way.request().all() ? of(way).size() : way.count();
  }

  Stream<Pick> all() {
    return byWay.stream().flatMap(List::stream);
  }

  /** Moves some devices before the others, which are otherwise left in their order. */
  void prefer(Predicate<Pick> preferred) {
    byWay.forEach(ofWay -> ofWay.sort(Comparator.comparing(option -> !preferred.test(option))));
  }

  /** Whether none of a request's ways has the devices that it needs. */
  boolean isHopeless(List<Way> ask) {
    return hopeless.nextClearBit(ask.get(0).number()) > ask.get(ask.size() - 1).number();
  }

  boolean selectorFails() {
    return selectorFails;
  }

  /** How many devices were looked at, each once for each way. */
  long looked() {
    return looked;
  }
}
