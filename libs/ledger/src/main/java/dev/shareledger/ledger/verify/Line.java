package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.tree.Hash;
import org.jspecify.annotations.Nullable;

/**
 * One line of an export, hashed and decoded. That is most of the work, and any thread can do it.
 *
 * @param number from 1
 * @param event null if it cannot be read
 * @param problem why not
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are large, and nobody changes them.
public record Line(
    byte[] bytes, long number, Hash leaf, @Nullable RecordedEvent event, String problem) {
  public static Line read(byte[] bytes, long number) {
    Hash leaf = Hash.ofLeaf(bytes);
    try {
      return new Line(bytes, number, leaf, EventReader.CURRENT.read(bytes), "");
    } catch (EventReader.UnreadableException e) {
      String why = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
      return new Line(bytes, number, leaf, null, why.lines().findFirst().orElse(""));
    }
  }
}
