package dev.shareledger.projection.feed;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.tree.Hash;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event, with the hash and size of its bytes. */
public record Leaf(RecordedEvent event, Hash hash, int bytes) {
  static Leaf read(byte[] body) {
    return new Leaf(EventReader.CURRENT.read(body), Hash.ofLeaf(body), body.length);
  }

  long position() {
    return event.position();
  }

  boolean endsCommand() {
    return event.envelope().end() != null;
  }

  boolean follows(@Nullable Hash previous) {
    return Objects.equals(event.envelope().previous(), previous);
  }

  /** The longest start of a list that ends with a command. */
  static List<Leaf> wholeCommands(List<Leaf> leaves) {
    int end = leaves.size();
    while (end > 0 && !leaves.get(end - 1).endsCommand()) {
      end--;
    }
    return leaves.subList(0, end);
  }
}
