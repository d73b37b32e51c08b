package dev.shareledger.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.audit.proofs.Selection;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.query.TermSearch;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Scope;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class TermSearchIT {
  private static final int VIEW = Integer.MAX_VALUE;
  private static final long LAST = 60_000;

  @Test
  void aLongSearchPausesOnlyAtTheTenantsOwnEventsAndMissesNothing() throws SQLException {
    List<Long> pauses = new ArrayList<>();
    List<Long> found = new ArrayList<>();
    try (Connection connection = TestLedger.shared().database().asOwner().getConnection()) {
      DataSource database = new SingleConnectionDataSource(connection, true);
      JdbcClient sql = JdbcClient.create(database);
      // Two terms that take turns, and meet only in the last event.
      sql.sql(
              """
          insert into views.postings (view_id, term, last_position, positions)
          select :view, term, at, array[at] from generate_series(0, :last) at, unnest(array['tenant:own', 'device:gpu-0']) term
          where (term = 'tenant:own') = (at % 2 = 0) or at = :last
          """)
          .param("view", VIEW)
          .param("last", LAST)
          .update();
      sql.sql("analyze views.postings").update();
      LiveView view = new LiveView(new ClusterHead(0, "none", "none", LAST + 1), VIEW, LAST, null);
      Reading reading =
          new Reading(sql, new EventLog(database), view, new Moments.Window(0, -1, LAST, null));

      Filters filters = new Filters(Map.of(Term.DEVICE, "gpu-0"), new Scope(Set.of("own")));

      // A bundle has no pages, so its search has a limit.
      assertThat(Selection.of(reading, filters, 40_000).positions()).containsExactly(LAST);
      assertThatThrownBy(() -> Selection.of(reading, filters, 10_000))
          .hasMessageStartingWith("to: each filter matches more than 10000 events");
      for (Long next = 0L; next != null; ) {
        pauses.add(next);
        TermSearch.Found page = new TermSearch(reading, filters.termGroups()).find(next, LAST, 10);
        found.addAll(page.positions());
        next = page.next();
      }
    }

    assertThat(found).containsExactly(LAST);
    assertThat(pauses).hasSizeGreaterThan(2).allMatch(position -> position % 2 == 0);
  }
}
