package dev.shareledger.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Download;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.ledger.format.ExportLines;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Proofs;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.verify.StoredHashCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One cluster on a server, none of whose answers is taken on trust. Every failure is a {@link
 * Failure}.
 */
final class Ledger {
  private static final int MAX_TEXT_BYTES = 1024 * 1024;
  private static final int HASH_PAGE = 10_000;
  private static final int PATIENCE_TRIES = 20;
  private static final Duration PAUSE = Duration.ofMillis(100);

  /**
   * What the server signs now.
   *
   * @param unsigned how many committed events the checkpoint does not cover yet
   */
  record Latest(SignedCheckpoint signed, List<VerifierKey> keys, long unsigned) {}

  private record Text<T>(T value, long position) {}

  private final Client client;
  private final Route base;

  Ledger(Client client, String cluster) {
    this.client = client;
    base = Route.audit(cluster);
  }

  /** Gives the signer a moment to cover all that was committed before this call. */
  Latest latest() {
    Text<List<VerifierKey>> keys = text("keys", VerifierKey::parseAll);
    long committed = keys.position() + 1;
    SignedCheckpoint signed = text("checkpoint", SignedCheckpoint::parse).value();
    for (int i = 0;
        i < PATIENCE_TRIES && signed.checkpoint().size() < committed && pause(PAUSE);
        i++) {
      signed = text("checkpoint", SignedCheckpoint::parse).value();
    }
    if (!keys.value().stream().map(VerifierKey::id).toList().containsAll(signed.keyIds())) {
      keys = text("keys", VerifierKey::parseAll);
    }
    return new Latest(signed, keys.value(), Math.max(0, committed - signed.checkpoint().size()));
  }

  /** Returns false if the thread is told to stop. */
  static boolean pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private <T> Text<T> text(String name, Function<String, T> parser) {
    try (Download download = client.download(Request.get(base.then(name)))) {
      return new Text<>(
          parser.apply(new String(download.body().readNBytes(MAX_TEXT_BYTES), UTF_8)),
          download.position());
    } catch (IllegalArgumentException e) {
      throw Failure.error(
          "the server's answer for /" + name + " cannot be read: " + e.getMessage());
    } catch (IOException e) {
      throw brokenOff(e);
    }
  }

  private Failure brokenOff(IOException e) {
    return Failure.unavailable(
        "the answer from " + client.endpoint() + " broke off: " + e.getMessage());
  }

  /**
   * Why the server does not prove that the older tree is the start of the newer, if it does not.
   */
  Optional<String> disproof(Checkpoint older, Checkpoint newer) {
    List<Hash> proof = List.of();
    if (older.size() < newer.size()) {
      Route route =
          base.then("proofs", "consistency").with("from", older.size()).with("to", newer.size());
      // Damage is served as a passing failure, but waiting will not mend it.
      Response first = client.probe(route);
      if (first.json().text("reason").equals("LogDamaged")) {
        return Optional.of("it answers: " + first.json().text("detail"));
      }
      Json answer = first.succeeded() ? first.body() : client.get(route);
      try {
        proof =
            answer.get("hashes").items().stream()
                .map(hash -> Hash.fromBase64(hash.text()))
                .toList();
      } catch (IllegalArgumentException e) {
        return Optional.of("its proof is not a list of hashes.");
      }
    }
    return Proofs.isConsistent(older, newer, proof)
        ? Optional.empty()
        : Optional.of(
            older.size() == newer.size()
                ? "they have one size and two roots."
                : "its proof does not hold.");
  }

  private Route hashes(long from, long limit) {
    return base.then("proofs", "stored").with("fromPosition", from).with("limit", limit);
  }

  /** False for a token that is limited to some namespaces. */
  boolean mayReadAll() {
    return client.send(Request.get(hashes(0, 1))).status() != 403;
  }

  boolean isSignedOut() {
    return client.probe(base.then("keys")).status() == 401;
  }

  /** The stored events from a position up to a size. */
  Rows rows(long from, long size) {
    Route route = base.then("export").with("size", size).with("fromPosition", from);
    return new Rows(client.download(Request.get(route)), size);
  }

  /** An export as it arrives, and the hashes that are stored with its events. */
  final class Rows implements AutoCloseable {
    private final Download download;
    private final ExportLines lines;
    private final long size;
    private final Map<Long, Json> page = new HashMap<>();
    private long pageEnd;

    private Rows(Download download, long size) {
      this.download = download;
      this.size = size;
      lines = ExportLines.exact(download.body());
    }

    /**
     * Null at the end. Throws {@link IllegalArgumentException} at a line that is too long for an
     * event.
     */
    byte @Nullable [] next() {
      try {
        return lines.next();
      } catch (IOException e) {
        throw brokenOff(e);
      }
    }

    /** Ask for rising positions. Empty if the server has none. */
    StoredHashCheck.Row stored(long position) {
      if (position >= pageEnd) {
        pageEnd = Math.min(size, position + HASH_PAGE);
        page.clear();
        for (Json row : client.get(hashes(position, pageEnd - position)).get("items").items()) {
          page.put(row.get("position").number(), row);
        }
      }
      try {
        Json row = page.getOrDefault(position, Json.of(null));
        return new StoredHashCheck.Row(
            Base64.getDecoder().decode(row.text("hashes")),
            row.text("recordedAt"),
            row.get("endsCommand").isTrue());
      } catch (IllegalArgumentException e) {
        throw Failure.error("the server's hashes for position " + position + " are not base64");
      }
    }

    @Override
    public void close() {
      try {
        download.close();
      } catch (IOException e) {
        throw brokenOff(e);
      }
    }
  }
}
