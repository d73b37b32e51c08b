package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Optional;

/**
 * A multiset of shares that can only be compared: a count, and a sum of 64-bit hashes. It takes the
 * same memory however long the run, and the order of adding does not matter.
 */
final class Tally {
  private final MessageDigest sha256 = sha256();
  private long count;
  private long sum;

  /** {@code shareId} is empty for a claim that got none. */
  void add(String claim, String shareId) {
    count++;
    sum += ByteBuffer.wrap(sha256.digest((claim + "/" + shareId).getBytes(UTF_8))).getLong();
  }

  long count() {
    return count;
  }

  /** Says how this differs from what was acknowledged, as in "9 releases, but 10 were ...". */
  Optional<String> differenceFrom(Tally acknowledged, String noun) {
    if (count != acknowledged.count) {
      return Optional.of(count + " " + noun + ", but " + acknowledged.count + " were acknowledged");
    }
    return sum == acknowledged.sum
        ? Optional.empty()
        : Optional.of(count + " " + noun + ", but not the ones that were acknowledged");
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
