package dev.shareledger.manifests.document;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;

/** Bounds the trees of one body. An alias costs as much as what it stands for. */
final class TreeBudget {
  static final int MAX_DEPTH = 64;
  private static final int MAX_VALUES = 4_000_000;
  private static final int BASE_VALUES = 100_000;
  private static final int VALUES_PER_BYTE = 10;

  // A merge copies entries, where an alias only points to them.
  private static final int BASE_MERGED = 20_000;
  private static final int MAX_MERGED = 500_000;

  private final long mergeLimit;
  private long merged;
  private final long limit;
  private long spent;

  TreeBudget(int bodyBytes) {
    // In proportion to the body, so that a few bytes of aliases cannot buy much work.
    limit = Math.min(MAX_VALUES, BASE_VALUES + (long) VALUES_PER_BYTE * bodyBytes);
    mergeLimit = Math.min(MAX_MERGED, BASE_MERGED + (long) bodyBytes);
  }

  void spend(long values, int depth) {
    spent += values;
    if (depth > MAX_DEPTH) {
      throw new ManifestException(
          Fault.TOO_LARGE, "The body is nested more than " + MAX_DEPTH + " levels deep.");
    }
    if (spent > limit) {
      throw new ManifestException(
          Fault.TOO_LARGE, "The body holds more than " + limit + " values, with aliases expanded.");
    }
  }

  void merge(int keys) {
    merged += keys;
    if (merged > mergeLimit) {
      throw new ManifestException(
          Fault.TOO_LARGE, "The body merges more than " + mergeLimit + " keys with <<.");
    }
  }

  long spent() {
    return spent;
  }
}
