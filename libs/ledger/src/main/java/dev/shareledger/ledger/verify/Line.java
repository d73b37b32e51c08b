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
 * @param gist null if it cannot be read
 * @param event null too if it was only skimmed
 * @param problem why it cannot be read
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are large, and nobody changes them.
public record Line(
    byte[] bytes,
    long number,
    Hash leaf,
    @Nullable Gist gist,
    @Nullable RecordedEvent event,
    String problem) {
  /** With its whole event, as {@link Replay} needs it. */
  public static Line read(byte[] bytes, long number) {
    Hash leaf = Hash.ofLeaf(bytes);
    try {
      RecordedEvent event = EventReader.CURRENT.read(bytes);
      return new Line(bytes, number, leaf, Gist.of(event), event, "");
    } catch (EventReader.UnreadableException e) {
      String why = String.valueOf(requireNonNullElse(e.getCause(), e).getMessage());
      return new Line(bytes, number, leaf, null, null, why.lines().findFirst().orElse(""));
    }
  }

  /** With as much as {@link LogCheck} needs. */
  public static Line skim(byte[] bytes, long number) {
    Gist gist = Gist.skim(bytes);
    return gist == null
        ? read(bytes, number)
        : new Line(bytes, number, Hash.ofLeaf(bytes), gist, null, "");
  }
}
