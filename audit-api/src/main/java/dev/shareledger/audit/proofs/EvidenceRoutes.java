package dev.shareledger.audit.proofs;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Turns;
import dev.shareledger.audit.query.Views;
import dev.shareledger.ledger.proof.Bundle;
import dev.shareledger.ledger.proof.Prover;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Streams evidence bundles. A view chooses the events; their bytes and proofs come from the log.
 */
@RestController
public final class EvidenceRoutes {
  private static final Set<String> PARAMETERS =
      Set.of("shareId", "tenant", "claim", "pod", "device", "node", "from", "to", "atLeast");
  private static final int EVENTS_IN_READ = 200;

  private final Views views;
  private final Trees trees;
  private final Streams streams;
  private final EventLog log;
  private final Turns turns = new Turns("searches for evidence");

  EvidenceRoutes(Views views, Trees trees, Streams streams, AuditDatabase database) {
    this.views = views;
    this.trees = trees;
    this.streams = streams;
    log = new EventLog(database.pool());
  }

  @GetMapping("/v1/audit/clusters/{cluster}/evidence")
  void evidence(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    caller.requireSome(Permission.AUDIT, cluster);
    Query query = Query.of(request, PARAMETERS);
    Filters filters = Filters.of(caller, cluster, query);
    Map<String, String> asked = new LinkedHashMap<>();
    filters.values().forEach((term, value) -> asked.put(term.parameter(), value));
    if (Stream.of("shareId", "tenant", "device").noneMatch(asked::containsKey)) {
      throw Problem.invalid("shareId", "is missing; give a shareId, a tenant or a device");
    }
    for (String edge : List.of("from", "to")) {
      Optional.ofNullable(query.time(edge)).ifPresent(time -> asked.put(edge, time.toString()));
    }
    try (Streams.Download download = streams.open("evidence", request, response)) {
      Selection chosen =
          turns.take(
              caller.subject(),
              views.whenReady(
                  cluster,
                  query,
                  response,
                  reading ->
                      Selection.of(
                          reading, filters, caller.namespaces(Permission.AUDIT, cluster).isAll())));
      // Waiting for this checkpoint, or failing, is what keeps a bundle from being silently short.
      Signed signed = trees.covering(trees.head(cluster), chosen.last(), response);
      Bundle.Header header =
          new Bundle.Header(
              cluster,
              asked,
              chosen.through(),
              chosen.positions().size(),
              signed.checkpoint().note());
      download.send(
          chosen.through(),
          out -> {
            Streams.line(out, header.toJson());
            write(signed, chosen.positions(), out);
          });
    }
  }

  private void write(Signed signed, List<Long> positions, OutputStream out) throws IOException {
    Prover prover = trees.prover(signed.cluster());
    for (int done = 0; done < positions.size(); ) {
      List<Long> wanted =
          positions.subList(done, Math.min(done + EVENTS_IN_READ, positions.size()));
      List<StoredEvent> events = log.at(signed.cluster().id(), wanted);
      // Large events fill a page early, but a page that skips one has met a gap.
      for (int i = 0; i < Math.max(1, events.size()); i++) {
        if (events.isEmpty() || events.get(i).position() != wanted.get(i)) {
          throw new DamagedLogException(wanted.get(i), "is missing from the log");
        }
      }
      List<List<Hash>> paths = prover.inclusions(wanted.subList(0, events.size()), signed.size());
      for (int i = 0; i < events.size(); i++) {
        Streams.line(out, new Bundle.Proof(wanted.get(i), paths.get(i)).toJson());
        Streams.line(out, events.get(i).body());
      }
      done += events.size();
    }
  }
}
