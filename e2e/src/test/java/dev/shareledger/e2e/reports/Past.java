package dev.shareledger.e2e.reports;

import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.audit.RandomRacks;
import dev.shareledger.e2e.support.Cluster;
import java.util.List;

/** A cluster that no test changes any more, and its state at every position. */
record Past(String name, Cluster cluster, List<Moment> moments) {
  static List<Past> all() {
    RandomHistory history = RandomHistory.shared();
    return List.of(
        new Past("history", history.cluster(), Moment.fold(history.events())),
        RandomPools.shared(),
        racks());
  }

  static Past racks() {
    return new Past(
        "racks", RandomRacks.shared().cluster(), Moment.fold(RandomRacks.shared().events()));
  }

  Moment last() {
    return moments.get(moments.size() - 1);
  }

  @Override
  public String toString() {
    return name + " of seed " + RandomHistory.SEED;
  }
}
