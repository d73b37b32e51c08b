package dev.shareledger.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.WholeFiles;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.Hash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A folder of checkpoints, one in each file, with the keys that signed them in {@code keys}. */
record Archive(Path folder) {
  static final String SUFFIX = ".checkpoint";

  /** Never replaces a checkpoint: another of the same size has another name. */
  void add(SignedCheckpoint signed, Collection<VerifierKey> signers) throws IOException {
    Path keys = folder.resolve("keys");
    Set<String> lines =
        new LinkedHashSet<>(Files.exists(keys) ? Files.readAllLines(keys) : List.of());
    if (lines.addAll(signers.stream().map(VerifierKey::toString).toList())) {
      WholeFiles.write(keys, String.join("\n", lines) + "\n");
    }
    Path file =
        folder.resolve(
            String.format(
                Locale.ROOT,
                "%012d-%s%s",
                signed.checkpoint().size(),
                digest(signed.checkpoint().text()),
                SUFFIX));
    if (!Files.exists(file)) {
      WholeFiles.write(file, signed.toString());
    }
  }

  /** Sixteen hex digits, for a file's name. */
  static String digest(String text) {
    return HexFormat.of().formatHex(Hash.of(text.getBytes(UTF_8)).toBytes(), 0, 8);
  }
}
