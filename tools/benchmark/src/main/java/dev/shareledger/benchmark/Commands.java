package dev.shareledger.benchmark;

import java.util.stream.Stream;

/**
 * The commands of a whole run, warm-up included, as one party saw them.
 *
 * @param releases those that freed a share: a release, or on a watched node the driver's report
 * @param endings releases that had to wait for that report
 * @param watches first heartbeats
 */
record Commands(
    Tally allocations,
    Tally releases,
    Tally refusals,
    Tally enforcements,
    Tally endings,
    Tally watches) {
  Commands() {
    this(new Tally(), new Tally(), new Tally(), new Tally(), new Tally(), new Tally());
  }

  long count() {
    return Stream.of(allocations, releases, refusals, enforcements, endings, watches)
        .mapToLong(Tally::count)
        .sum();
  }

  /** Each records one, except that an ending has one for the allocation and one for its share. */
  long events() {
    return count() + endings.count();
  }
}
