package dev.shareledger.audit.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.audit.query.Views;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Serves the newest checkpoint and the keys. They name no tenant, so every auditor may read them.
 */
@RestController
public final class CheckpointRoutes {
  private static final Set<String> PARAMETERS = Set.of("atLeast");

  private final Trees trees;

  CheckpointRoutes(Trees trees) {
    this.trees = trees;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/checkpoint")
  void checkpoint(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    long atLeast = admit(cluster, request);
    Signed signed = trees.covering(trees.head(cluster), atLeast, response);
    send(response, signed.position(), signed.checkpoint().note());
  }

  @GetMapping("/v1/audit/clusters/{cluster}/key")
  void key(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    long atLeast = admit(cluster, request);
    Signed signed = trees.covering(trees.head(cluster), atLeast, response);
    send(response, signed.position(), signer(signed) + "\n");
  }

  @GetMapping("/v1/audit/clusters/{cluster}/keys")
  void keys(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    long atLeast = admit(cluster, request);
    ClusterHead head = trees.head(cluster);
    // Old keys are served even while nothing is signed under a new origin.
    if (atLeast >= 0 || trees.keys(head).isEmpty()) {
      head = trees.covering(head, atLeast, response).cluster();
    }
    send(
        response,
        head.position(),
        trees.keys(head).stream().map(key -> key + "\n").collect(Collectors.joining()));
  }

  private static long admit(String cluster, HttpServletRequest request) {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    return Views.atLeast(Query.of(request, PARAMETERS));
  }

  private VerifierKey signer(Signed signed) {
    try {
      return SignedCheckpoint.parse(signed.checkpoint().note())
          .signer(trees.keys(signed.cluster()).stream().map(VerifierKey::parse).toList())
          .orElseThrow(() -> new IllegalArgumentException("no stored key has signed it"));
    } catch (IllegalArgumentException e) {
      throw new Problem(
          503,
          "LogDamaged",
          "The stored checkpoint or its key is damaged: " + e.getMessage() + ".");
    }
  }

  private static void send(HttpServletResponse response, long position, String text)
      throws IOException {
    byte[] body = text.getBytes(UTF_8);
    Streams.describe(response, "text/plain; charset=utf-8", position);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}
