package dev.shareledger.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.audit.events.EventPage;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.shares.ShareSearch;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Scope;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The common questions read few rows of a long log, whatever the planner believes about it. */
class QueryPlansIT {
  private static final int EVENTS = 20_000;
  private static final int MAX_ENTRIES = 400;
  // 500 shares are held at a time, on 250 devices. Even events are grants.
  private static final String FILL =
      """
      insert into ledger.events (cluster_id, position, recorded_at, ends_command, hashes, body)
      select %1$d, p, to_timestamp(p), true, '', convert_to(json_build_object('time', to_timestamp(p), 'sequence', p::text)::text, 'UTF8')
      from generate_series(0, %2$d - 1) p;
      insert into views.shares (view_id, ordinal, from_position, to_position, from_time, policy_version, class_version,
        shared, id, tenant, claim, claim_uid, request, device_class, node, driver, pool, device, device_uuid,
        requested, granted, actor)
      select %1$d, 0, p, case when p + 1001 < %2$d then p + 1001 end, now(), 0, 0, true, 's' || p, 't' || p %% 40, 'c', '', '', '',
        'n' || p %% 500 / 10, '', '', 'gpu-' || p %% 10, 'GPU-' || p %% 500, '{}', '{}', ''
      from generate_series(0, %2$d - 1, 2) p;
      insert into views.postings (view_id, last_position, term, positions)
      select %1$d, max(from_position), term, array_agg(from_position order by from_position)
      from views.shares, unnest(array['shareId:' || id, 'tenant:' || tenant, 'type:share.allocated']) term
      where view_id = %1$d group by term, from_position / 100
      """;
  private static final String ANALYZE = "analyze ledger.events, views.shares, views.postings";

  @Test
  void aShareATenantsPageAndADevicesHoldersReadFewRows() throws SQLException {
    try (Connection connection = Infrastructure.shared().newDatabase().asOwner().getConnection()) {
      connection.setAutoCommit(false);
      DataSource database = new SingleConnectionDataSource(connection, true);
      JdbcTemplate sql = new JdbcTemplate(database);
      sql.execute(
          "set jit = off; set enable_seqscan = off; set plan_cache_mode = force_custom_plan");
      sql.execute(FILL.formatted(1, 2_000));
      // As after a rebuild, the statistics know only another view.
      sql.execute(ANALYZE);
      sql.execute(
          "set enable_seqscan = on;" + FILL.formatted(2, EVENTS) + "; set enable_seqscan = off");

      assertCheap(database);
      sql.execute(ANALYZE);
      assertCheap(database);
    }
  }

  private static void assertCheap(DataSource database) {
    JdbcClient sql = JdbcClient.create(database);
    EventLog log = new EventLog(database);
    LiveView view = new LiveView(new ClusterHead(2, "c", "c", EVENTS), 2, EVENTS - 1, null);
    Reading now = new Reading(sql, log, view, new Moments.Window(0, -1, Long.MAX_VALUE, null));
    Reading then = new Reading(sql, log, view, new Moments.Window(0, -1, Long.MAX_VALUE, 15_000L));

    assertReads(
        sql, "a time", 15_000, () -> log.countBefore(2, Instant.ofEpochSecond(15_000), EVENTS));
    assertReads(
        sql,
        "a share's events",
        1,
        () -> EventPage.find(now, List.of(List.of("shareId:s19000")), 0, 10).events().size());
    assertReads(
        sql,
        "a tenant's events",
        10,
        () -> EventPage.find(now, List.of(List.of("tenant:t2")), 15_000, 10).events().size());
    assertReads(sql, "a share", 1, () -> shares(now, Map.of(Term.SHARE, "s19000"), null));
    assertReads(sql, "a tenant's shares", 10, () -> shares(now, Map.of(), "t2"));
    assertReads(sql, "a card's holders", 2, () -> shares(then, Map.of(Term.DEVICE, "GPU-2"), null));
    assertReads(
        sql,
        "a slot's holders",
        2,
        () -> shares(then, Map.of(Term.DEVICE, "gpu-2", Term.NODE, "n7"), null));
  }

  private static int shares(Reading reading, Map<Term, String> values, @Nullable String tenant) {
    Filters filters = new Filters(values, new Scope(tenant == null ? null : Set.of(tenant)));
    return new ShareSearch(reading, filters, null, 10, tenant == null ? "" : "15000.0")
        .find()
        .rows()
        .size();
  }

  private static void assertReads(
      JdbcClient sql, String question, long answer, LongSupplier query) {
    long before = entriesRead(sql);
    assertThat(query.getAsLong()).as(question).isEqualTo(answer);
    assertThat(entriesRead(sql) - before)
        .as("rows read for %s", question)
        .isBetween(1L, (long) MAX_ENTRIES);
  }

  private static long entriesRead(JdbcClient sql) {
    return sql.sql(
            "select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relnamespace in ('views'::regnamespace, 'ledger'::regnamespace)")
        .query(Long.class)
        .single();
  }
}
