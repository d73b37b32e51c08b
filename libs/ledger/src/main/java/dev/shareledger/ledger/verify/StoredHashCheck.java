package dev.shareledger.ledger.verify;

import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/**
 * Compares the hashes that a server keeps beside each event, and makes its proofs from, with those
 * that the events really have.
 */
public final class StoredHashCheck {
  private final Span storedLeaves = new Span();
  private final List<Fault> faults = new ArrayList<>();
  private TreeHead tree = TreeHead.EMPTY;
  private long firstOtherLeaf = -1;

  /** What a row holds beside its event. The hashes are empty if there are none. */
  public record Row(byte[] hashes, String recordedAt, boolean endsCommand) {
    boolean describes(byte[] event) {
      return recordedAt.equals(EventReader.attribute(event, "time"))
          && endsCommand == Boolean.parseBoolean(EventReader.attribute(event, "commandend"));
    }
  }

  /** Takes the next event and its row. */
  public void add(Line line, Row row) {
    byte[] event = line.bytes();
    byte[] stored = row.hashes();
    long position = tree.size();
    TreeHead.Extension extension = tree.append(event);
    tree = extension.head();
    Hash storedLeaf = Hash.fromBytes(Arrays.copyOf(stored, Hash.BYTES));
    storedLeaves.add(position, storedLeaf);
    if (firstOtherLeaf < 0 && !storedLeaf.equals(tree.lastLeaf())) {
      firstOtherLeaf = position;
    }
    if (line.gist() != null && !row.describes(event) && faults.size() < Verdict.MAX_FAULTS) {
      faults.add(
          Fault.at(
              Fault.Kind.STORED_COLUMN,
              position,
              "The event is as it was signed, but the recorded_at or ends_command of its row is not the event's own."));
    }
    if (!Arrays.equals(extension.completed(), stored) && faults.size() < Verdict.MAX_FAULTS) {
      faults.add(
          Fault.at(
              Fault.Kind.STORED_HASH,
              position,
              "The event is as it was signed, but the hashes stored with it are not, so proofs that use them fail."));
    }
  }

  /** These hold only if the events have been found to be the signed ones. */
  public List<Fault> faults() {
    return List.copyOf(faults);
  }

  /**
   * The first event that is not the signed one, if the stored leaves are those that were signed.
   */
  public OptionalLong firstAltered(Checkpoint checkpoint) {
    return firstOtherLeaf >= 0
            && tree.size() == checkpoint.size()
            && storedLeaves.root().equals(checkpoint.root())
        ? OptionalLong.of(firstOtherLeaf)
        : OptionalLong.empty();
  }
}
