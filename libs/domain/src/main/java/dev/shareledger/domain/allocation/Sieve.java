package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Device;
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
    return run(selectors, offer.id().driver(), offer.device());
  }

  SelectorEngine.Verdict run(Criteria criteria, Offer offer) {
    SelectorEngine.Verdict verdict = run(criteria.ofClass(), offer);
    String driver = offer.id().driver();
    return !verdict.matches() || criteria.own().isEmpty()
        ? verdict
        : run(criteria.own(), driver, criteria.visibility().of(driver, offer.device()));
  }

  private SelectorEngine.Verdict run(List<String> selectors, String driver, Device device) {
    for (String selector : selectors) {
      SelectorEngine.Verdict verdict = engine.evaluate(selector, driver, device);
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
