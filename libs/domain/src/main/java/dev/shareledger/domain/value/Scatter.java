package dev.shareledger.domain.value;

/** Spreads things out without chance, so that the same input always gives the same answer. */
public final class Scatter {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Scatter() {}

  /** From 0 to just below the bound. Seeds that lie close together land far apart. */
  public static long below(long bound, long seed) {
    long mixed = seed * GOLDEN;
    return (((mixed ^ (mixed >>> 32)) * GOLDEN) >>> 1) % bound;
  }
}
