package dev.shareledger.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.WholeFiles;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an auditor remembers of one cluster on one server, in a folder of its own. */
record Memory(Path folder) {
  /**
   * What was verified last.
   *
   * @param keys those that were pinned in turn, the present one last
   * @param fingerprints how many events have theirs on file
   */
  record State(SignedCheckpoint signed, List<VerifierKey> keys, long fingerprints) {}

  static Memory of(Terminal terminal, URI server, String cluster) {
    String name =
        server.getHost().replaceAll("[^\\w.-]", "_") + "-" + Archive.digest(server.toString());
    return new Memory(
        DevHome.of(terminal.environment())
            .folder()
            .resolve("verify")
            .resolve(name)
            .resolve(URLEncoder.encode(cluster, UTF_8)));
  }

  private Path file() {
    return folder.resolve("state.json");
  }

  /** Waits for any other run that uses this folder. Closing the channel lets go. */
  FileChannel lock(Terminal terminal) throws IOException {
    FileChannel channel =
        FileChannel.open(
            Files.createDirectories(folder).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      terminal.note("waiting for another verify that uses " + folder);
      channel.lock();
    }
    return channel;
  }

  /** Null before the first use. A damaged file is an error, since forgetting would hide a fork. */
  @Nullable State read() throws IOException {
    if (Files.notExists(file())) {
      return null;
    }
    Json json = Json.parse(Files.readAllBytes(file()));
    try {
      State state =
          new State(
              SignedCheckpoint.parse(json.text("checkpoint")),
              json.get("keys").items().stream().map(key -> VerifierKey.parse(key.text())).toList(),
              Math.max(0, json.get("fingerprints").number()));
      if (state.signed().signer(state.keys()).isEmpty()) {
        throw new IllegalArgumentException("none of its keys has signed its checkpoint");
      }
      return state;
    } catch (IllegalArgumentException e) {
      throw new IOException(
          file() + " is damaged; restore it, or remove it to forget what was verified", e);
    }
  }

  void write(State state) throws IOException {
    WholeFiles.write(
        file(),
        Json.object(
                "checkpoint", state.signed().toString(),
                "keys", state.keys().stream().map(VerifierKey::toString).toList(),
                "fingerprints", state.fingerprints())
            + "\n");
  }

  Path fingerprints(String origin) {
    return folder.resolve("fingerprints-" + Archive.digest(origin));
  }

  /** Keeps both sides of a disagreement. The same one again goes to the same folder. */
  Path keepEvidence(
      @Nullable State remembered,
      SignedCheckpoint served,
      List<VerifierKey> offered,
      List<String> findings)
      throws IOException {
    Path kept =
        folder
            .resolve("evidence")
            .resolve(
                served.checkpoint().size()
                    + "-"
                    + Archive.digest(
                        served + "" + (remembered == null ? "" : remembered.signed())));
    WholeFiles.write(kept.resolve("served" + Archive.SUFFIX), served.toString());
    WholeFiles.write(kept.resolve("served.keys"), lines(offered));
    if (remembered != null) {
      WholeFiles.write(kept.resolve("remembered" + Archive.SUFFIX), remembered.signed().toString());
      WholeFiles.write(kept.resolve("remembered.keys"), lines(remembered.keys()));
    }
    WholeFiles.write(kept.resolve("findings.txt"), lines(findings));
    return kept;
  }

  private static String lines(List<?> items) {
    return items.stream()
        .map(item -> Terminal.escape(item.toString()) + "\n")
        .collect(Collectors.joining());
  }
}
