package dev.shareledger.audit.proofs;

import dev.shareledger.audit.query.Views;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Serves RFC 6962 proofs, also to a caller that is limited to some namespaces. A proof holds only
 * hashes, and every event has a random id, so no guess at another tenant's event can be tested.
 */
@RestController
public final class ProofRoutes {
  private record Inclusion(long position, long size, List<String> hashes) {}

  private record Consistency(long from, long to, List<String> hashes) {}

  private final Trees trees;

  ProofRoutes(Trees trees) {
    this.trees = trees;
  }

  @GetMapping("/v1/audit/clusters/{cluster}/proofs/inclusion")
  void inclusion(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, Set.of("position", "size", "atLeast"));
    long position = required(query, "position", "the event's position");
    Long named = query.number("size", 1, Long.MAX_VALUE);
    long atLeast = Views.atLeast(query);
    if (named != null && position >= named) {
      throw Problem.invalid(
          "position",
          position + " is not in a tree of " + named + " events; positions count from 0");
    }
    ClusterHead head = trees.head(cluster);
    if (named == null && position > Math.max(head.position(), atLeast)) {
      throw Problem.invalid("position", position + " is past the newest event, " + head.position());
    }
    long size =
        named == null
            ? trees.covering(head, Math.max(position, atLeast), response).size()
            : trees.named(head, "size", named, atLeast, response);
    List<Hash> path = trees.prover(head).inclusion(position, size);
    Replies.ok(response, size - 1, Replies.json(new Inclusion(position, size, base64(path))));
  }

  @GetMapping("/v1/audit/clusters/{cluster}/proofs/consistency")
  void consistency(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, Set.of("from", "to", "atLeast"));
    long from = required(query, "from", "the older checkpoint's size");
    Long named = query.number("to", 0, Long.MAX_VALUE);
    long atLeast = Views.atLeast(query);
    if (named != null && from > named) {
      throw Problem.invalid("from", from + " is more than to, " + named);
    }
    ClusterHead head = trees.head(cluster);
    if (named == null) {
      trees.named(head, "from", from, atLeast, response);
    }
    long to =
        named == null
            ? trees.covering(head, Math.max(from - 1, atLeast), response).size()
            : trees.named(head, "to", named, atLeast, response);
    List<Hash> proof = trees.prover(head).consistency(from, to);
    Replies.ok(response, to - 1, Replies.json(new Consistency(from, to, base64(proof))));
  }

  private static long required(Query query, String name, String meaning) {
    Long value = query.number(name, 0, Long.MAX_VALUE);
    if (value == null) {
      throw Problem.invalid(name, "is missing; give " + meaning);
    }
    return value;
  }

  private static List<String> base64(List<Hash> hashes) {
    return hashes.stream().map(Hash::toString).toList();
  }
}
