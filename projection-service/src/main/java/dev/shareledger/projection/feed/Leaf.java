package dev.shareledger.projection.feed;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.tree.Hash;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event, with its stored bytes and their hash. */
public record Leaf(RecordedEvent event, Hash hash, byte[] body) {
  static Leaf read(byte[] body) {
    return new Leaf(EventReader.CURRENT.read(body), Hash.ofLeaf(body), body);
  }

  public long position() {
    return event.position();
  }

  public int bytes() {
    return body.length;
  }

  /** The hash of the event that this one was written after. */
  public @Nullable Hash previous() {
    return event.envelope().previous();
  }

  boolean endsCommand() {
    return event.envelope().end() != null;
  }

  boolean follows(@Nullable Hash previous) {
    return Objects.equals(previous(), previous);
  }

  /** The longest start of a list that ends with a command. */
  public static List<Leaf> wholeCommands(List<Leaf> leaves) {
    int end = leaves.size();
    while (end > 0 && !leaves.get(end - 1).endsCommand()) {
      end--;
    }
    return leaves.subList(0, end);
  }

  /** The start of a run of events, up to and including a position. */
  public static List<Leaf> upTo(List<Leaf> run, long last) {
    long count = run.isEmpty() ? 0 : last - run.get(0).position() + 1;
    return run.subList(0, (int) Math.max(0, Math.min(count, run.size())));
  }
}
