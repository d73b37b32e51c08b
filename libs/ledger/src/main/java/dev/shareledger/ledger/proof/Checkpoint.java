package dev.shareledger.ledger.proof;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;

/** What a signature vouches for: the first {@code size} events of one ledger. */
public record Checkpoint(String origin, long size, Hash root) {
  public Checkpoint {
    VerifierKey.requireName("origin", origin);
    if (size < 0) {
      throw new IllegalArgumentException("its size is negative: " + size);
    }
  }

  public static Checkpoint of(String origin, TreeHead tree) {
    return new Checkpoint(origin, tree.size(), tree.root());
  }

  /** The three lines that are signed. */
  public String text() {
    return origin + "\n" + size + "\n" + root + "\n";
  }
}
