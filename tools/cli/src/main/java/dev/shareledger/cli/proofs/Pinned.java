package dev.shareledger.cli.proofs;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.verify.Inputs;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The keys that a checkpoint is held to.
 *
 * @param source where they came from, for messages
 */
record Pinned(List<VerifierKey> keys, String source) {
  static Pinned in(Inputs inputs, List<Path> files) {
    return new Pinned(
        inputs.keys(files), files.stream().map(Path::toString).collect(Collectors.joining(" or ")));
  }

  static String describe(Checkpoint tree, VerifierKey signer) {
    return "the checkpoint of "
        + tree.origin()
        + " with "
        + tree.size()
        + " events, signed by key "
        + signer.id()
        + ".";
  }

  /** The key that has signed it, or a failure that says why there is none. */
  VerifierKey signerOf(SignedCheckpoint note) {
    return note.signer(keys)
        .orElseThrow(
            () -> Failure.error("the checkpoint is not signed by a key from " + source, why(note)));
  }

  private String why(SignedCheckpoint note) {
    String origin = note.checkpoint().origin();
    if (keys.stream().noneMatch(key -> key.name().equals(origin))) {
      return "Its origin is "
          + origin
          + ", and the keys are for "
          + keys.stream().map(VerifierKey::name).distinct().collect(Collectors.joining(", "))
          + ". That is another cluster, or this one has gone on under a new origin after a loss or a restore.";
    }
    return keys.stream().anyMatch(key -> note.keyIds().contains(key.id()))
        ? "The signature does not hold: the checkpoint has been altered."
        : "It claims the key "
            + String.join(" and ", note.keyIds())
            + ". Pin a new key only on the operator's word.";
  }
}
