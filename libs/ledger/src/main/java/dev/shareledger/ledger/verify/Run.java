package dev.shareledger.ledger.verify;

import dev.shareledger.ledger.tree.Hash;
import org.jspecify.annotations.Nullable;

/** Neighbouring lines of an export, each of which names the one before it by position and hash. */
final class Run {
  static final long NO_POSITION = -1;

  /** The line that it starts on, and how many events come before that line. */
  final long line;

  final long index;

  /** What its first event says of the event before. */
  final @Nullable Hash previous;

  /** Its first event's hash, had that event named the line before it. */
  final Hash relinked;

  /** Every leaf but the last, which alone has no later event in the run to vouch for it. */
  final Span vouched = new Span();

  long first;
  long count = 1;
  Hash lastLeaf;

  Run(long line, long index, long first, @Nullable Hash previous, Hash leaf, Hash relinked) {
    this.line = line;
    this.index = index;
    this.first = first;
    this.previous = previous;
    this.lastLeaf = leaf;
    this.relinked = relinked;
  }

  /** The position after its last. */
  long end() {
    return first + count;
  }

  long last() {
    return end() - 1;
  }

  void add(Hash leaf) {
    vouched.add(last(), lastLeaf);
    lastLeaf = leaf;
    count++;
  }
}
