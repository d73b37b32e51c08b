package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.SelectorEngine;
import java.util.List;

/** Runs selectors on one device after another, and counts the work. */
final class Sieve {
  private final SelectorEngine engine;
  private long steps;

  Sieve(SelectorEngine engine) {
    this.engine = engine;
  }

  /** The verdict of the first selector that does not match, or a match. */
  SelectorEngine.Verdict run(List<String> selectors, Offer offer) {
    steps++;
    for (String selector : selectors) {
      SelectorEngine.Verdict verdict =
          engine.evaluate(selector, offer.id().driver(), offer.device());
      steps += verdict.steps();
      if (!verdict.matches()) {
        return verdict;
      }
    }
    return new SelectorEngine.Verdict(true, null, 1);
  }

  long steps() {
    return steps;
  }
}
