package dev.shareledger.domain.allocation;

import java.util.HashSet;
import java.util.Set;

/**
 * The work that one command may still do. It counts steps and not seconds, so the same state and
 * command always give the same answer.
 */
final class Budget {
  static final long SELECTOR_STEPS = 10_000_000;
  static final long SEARCH_STEPS = 200_000;
  // One hard node must not use up the steps that an easy one after it needs.
  static final long STEPS_PER_NODE = 50_000;
  // Not charged to the claim, so that an easy one is never refused for the size of the cluster.
  static final long FREE_STEPS_PER_NODE = 500;
  private static final long FREE_NODES = 20_000;
  private static final long LEAST_SELECTOR_STEPS = 2_000;

  private final Set<Object> paid = new HashSet<>();
  private long selectorSteps = SELECTOR_STEPS;
  private long searchSteps = SEARCH_STEPS;
  private long freeNodes = FREE_NODES;

  /** Gives back enough for an ordinary claim on one node, however much is spent. */
  void topUp() {
    selectorSteps = Math.max(selectorSteps, LEAST_SELECTOR_STEPS);
    searchSteps = Math.max(searchSteps, FREE_STEPS_PER_NODE);
  }

  /** A selection is paid for once in a command. */
  long selectorStepsFor(Object selection) {
    return paid.contains(selection) ? SELECTOR_STEPS : selectorSteps;
  }

  void payFor(Object selection, long steps) {
    if (paid.add(selection)) {
      selectorSteps -= steps;
    }
  }

  void exhaustSelectors() {
    selectorSteps = 0;
  }

  long stepsForANode() {
    return Math.min(STEPS_PER_NODE, searchSteps + FREE_STEPS_PER_NODE);
  }

  void payForANode(long steps) {
    searchSteps -= freeNodes-- > 0 ? Math.max(0, steps - FREE_STEPS_PER_NODE) : steps;
  }

  boolean canSearch() {
    return searchSteps > 0;
  }
}
