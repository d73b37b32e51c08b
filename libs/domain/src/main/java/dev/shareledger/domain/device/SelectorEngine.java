package dev.shareledger.domain.device;

import org.jspecify.annotations.Nullable;

/** Runs CEL selectors. The same expression and device always give the same verdict and cost. */
@FunctionalInterface
public interface SelectorEngine {
  /**
   * Never throws: an expression that fails, or passes its bound on work, gives an error verdict.
   */
  Verdict evaluate(String expression, String driver, Device device);

  /**
   * What a selector said of one device.
   *
   * @param error why the expression failed, if it did; then {@code matches} is false
   * @param steps the work done, at least 1, in units of about one CEL operation
   */
  record Verdict(boolean matches, @Nullable String error, long steps) {}
}
