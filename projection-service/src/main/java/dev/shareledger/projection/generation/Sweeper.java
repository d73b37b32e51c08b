package dev.shareledger.projection.generation;

import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Deletes the rows of generations that nothing uses any more. It walks each table by its pages, so
 * every step is short and no index on {@code view_id} is needed.
 */
public final class Sweeper {
  private static final int STEP_PAGES = 1_000;

  // A token without a generation is what remains when someone has deleted that row by hand.
  private static final String UNUSED =
      """
      select id from views.projections where not live and job is null
      union
      select id from (select substring(processorname from '[0-9]+$')::integer as id from views.tokens) t
      where id is not null and not exists (select from views.projections p where p.id = t.id)
      """;

  // "+ 0" keeps the planner off the indexes. The last test holds if the schema is made anew
  // meanwhile.
  private static final String STEP =
      """
      delete from %s where ctid >= ?::tid and ctid < ?::tid and view_id + 0 = any(?)
        and view_id + 0 not in (select id from views.projections where live or job is not null)
      """;

  private final JdbcClient sql;

  public Sweeper(DataSource database) {
    sql = JdbcClient.create(database);
  }

  public void sweep() {
    sql.sql(
            """
            update views.projections p set job = null
            where job is not null and not exists (select from ledger.jobs where id = p.job and state = 'Running')
            """)
        .update();
    Integer[] unused =
        sql.sql(UNUSED).query((row, n) -> row.getInt(1)).list().toArray(Integer[]::new);
    if (unused.length == 0) {
      return;
    }
    try {
      for (ViewTable table : ViewTable.all(sql)) {
        sweep(table, unused);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    sql.sql(
            """
            with tokens as (delete from views.tokens where processorname in (select ? || unnest(?)))
            delete from views.projections where id = any(?) and not live and job is null
            """)
        .params(Generations.PROCESSOR, unused, unused)
        .update();
  }

  private void sweep(ViewTable table, Integer[] unused) throws InterruptedException {
    long pages =
        sql.sql("select pg_relation_size(?::regclass) / current_setting('block_size')::integer")
            .param(table.qualified())
            .query(Long.class)
            .single();
    for (long page = 0; page < pages; page += STEP_PAGES) {
      long start = System.nanoTime();
      sql.sql(STEP.formatted(table.qualified()))
          .params("(" + page + ",0)", "(" + (page + STEP_PAGES) + ",0)", unused)
          .update();
      // Nobody waits for this, so it leaves half of the time to those who do.
      TimeUnit.NANOSECONDS.sleep(System.nanoTime() - start);
    }
  }
}
