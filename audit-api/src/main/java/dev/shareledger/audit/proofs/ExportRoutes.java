package dev.shareledger.audit.proofs;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Streams the log's rows as they are, gaps and edits included: judging them is the verifier's job.
 */
@RestController
public final class ExportRoutes {
  private static final int PAGE_EVENTS = 1_000;
  private static final int PAGE_BYTES = 2 * 1024 * 1024;
  // Sizes are summed without reading the bodies, so a page of large events costs what it returns.
  private static final String PAGE =
      """
      select position, body from (
        select position, body, sum(octet_length(body)) over (order by position) - octet_length(body) as before
        from ledger.events where cluster_id = ? and position >= ? and position < ? order by position limit ?
      ) page where before < ? order by position
      """;

  private final Trees trees;
  private final Streams streams;
  private final JdbcClient sql;

  ExportRoutes(Trees trees, Streams streams, AuditDatabase database) {
    this.trees = trees;
    this.streams = streams;
    sql = JdbcClient.create(database.pool());
  }

  @GetMapping("/v1/audit/clusters/{cluster}/export")
  void export(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query query = Query.of(request, Set.of("size", "fromPosition", "atLeast"));
    Long named = query.number("size", 0, Long.MAX_VALUE);
    long from = requireNonNullElse(query.number("fromPosition", 0, Long.MAX_VALUE), 0L);
    long atLeast = Views.atLeast(query);
    ClusterHead head = trees.head(cluster);
    long size =
        named == null
            ? trees.fresh(head, atLeast, response).size()
            : trees.named(head, "size", named, atLeast, response);
    if (from > size) {
      throw Problem.invalid(
          "fromPosition", from + " is past the end of an export of " + size + " events");
    }
    try (Streams.Download download = streams.open("export", request, response)) {
      download.send(size - 1, out -> write(head.id(), from, size, out));
    }
  }

  private void write(int cluster, long from, long size, OutputStream out) throws IOException {
    for (long next = from; next < size; ) {
      List<StoredEvent> page =
          sql.sql(PAGE)
              .params(cluster, next, size, PAGE_EVENTS, PAGE_BYTES)
              .query((row, n) -> new StoredEvent(row.getLong(1), row.getBytes(2)))
              .list();
      for (StoredEvent event : page) {
        Streams.line(out, event.body());
      }
      next = page.isEmpty() ? size : page.get(page.size() - 1).position() + 1;
    }
  }
}
