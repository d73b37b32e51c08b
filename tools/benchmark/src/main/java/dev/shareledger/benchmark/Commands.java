package dev.shareledger.benchmark;

/** The commands of a whole run, warm-up included, as one party saw them. */
record Commands(Tally allocations, Tally releases, Tally refusals) {
  Commands() {
    this(new Tally(), new Tally(), new Tally());
  }

  long count() {
    return allocations.count() + releases.count() + refusals.count();
  }
}
