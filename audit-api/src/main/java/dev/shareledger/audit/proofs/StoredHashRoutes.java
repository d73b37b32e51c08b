package dev.shareledger.audit.proofs;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Views;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Serves the hashes and other columns that are kept with each event, as they are. A proof shows
 * only a few of them, so without this an edit there would go unseen until some proof failed.
 */
@RestController
public final class StoredHashRoutes {
  private static final long MAX_ROWS = 10_000;

  // An event completes at most 64 subtrees; one byte more still shows that a row is too long.
  private static final String PAGE =
      """
      select position, substring(hashes for 2049), recorded_at, ends_command from ledger.events
      where cluster_id = ? and position >= ? and position < ? order by position
      """;

  private record Row(long position, String hashes, String recordedAt, boolean endsCommand) {}

  private record Stored(List<Row> items) {}

  private final Trees trees;
  private final JdbcClient sql;

  StoredHashRoutes(Trees trees, AuditDatabase database) {
    this.trees = trees;
    sql = JdbcClient.create(database.pool());
  }

  @GetMapping("/v1/audit/clusters/{cluster}/proofs/stored")
  void stored(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query query = Query.of(request, Set.of("fromPosition", "limit", "atLeast"));
    long from = requireNonNullElse(query.number("fromPosition", 0, Long.MAX_VALUE - MAX_ROWS), 0L);
    long limit = requireNonNullElse(query.number("limit", 1, MAX_ROWS), MAX_ROWS);
    long atLeast = Views.atLeast(query);
    ClusterHead head = trees.head(cluster);
    if (atLeast >= 0) {
      head = trees.covering(head, atLeast, response).cluster();
    }
    List<Row> rows =
        sql.sql(PAGE)
            .params(head.id(), from, from + limit)
            .query(
                (row, n) ->
                    new Row(
                        row.getLong(1),
                        Base64.getEncoder().encodeToString(row.getBytes(2)),
                        row.getObject(3, OffsetDateTime.class).toInstant().toString(),
                        row.getBoolean(4)))
            .list();
    Replies.ok(response, head.position(), Replies.json(new Stored(rows)));
  }
}
