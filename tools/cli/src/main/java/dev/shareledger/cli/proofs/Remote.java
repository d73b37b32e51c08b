package dev.shareledger.cli.proofs;

import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Download;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.Hash;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** What one cluster's server says can be proved. None of it is checked here. */
record Remote(Terminal terminal, Client client, String cluster) {
  static Remote of(Terminal terminal, ServerOptions server) {
    return new Remote(terminal, server.connect(terminal), server.cluster(terminal));
  }

  Route route(String... segments) {
    return Route.audit(cluster).then(segments);
  }

  /** The newest, once it covers every command made before this call. */
  SignedCheckpoint checkpoint(ViewOptions view) {
    return read(view.open(terminal, client, cluster).route("checkpoint"), SignedCheckpoint::parse);
  }

  /** The present key, or all that have ever signed. */
  List<VerifierKey> keys(boolean all) {
    return read(route(all ? "keys" : "key"), VerifierKey::parseAll);
  }

  List<Hash> hashes(Route proof) {
    try {
      return client.get(proof).get("hashes").items().stream()
          .map(hash -> Hash.fromBase64(hash.text()))
          .toList();
    } catch (IllegalArgumentException e) {
      throw Failure.error("the server's proof is malformed: " + e.getMessage());
    }
  }

  private <T> T read(Route route, Function<String, T> parser) {
    try (Download answer = client.download(Request.get(route))) {
      return parser.apply(answer.text());
    } catch (IOException e) {
      throw Failure.unavailable("the answer to " + route.path() + " broke off: " + e.getMessage());
    } catch (IllegalArgumentException e) {
      throw Failure.error("the answer to " + route.path() + " is malformed: " + e.getMessage());
    }
  }
}
