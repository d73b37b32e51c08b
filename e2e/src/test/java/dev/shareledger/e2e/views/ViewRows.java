package dev.shareledger.e2e.views;

import dev.shareledger.e2e.support.Tables;
import java.util.ArrayList;
import java.util.List;

/** Looks at a cluster's views in the database, with none of the product's code. */
final class ViewRows {
  static final String LIVE =
      "(select id from views.projections where cluster_id = :cluster and live)";

  private ViewRows() {}

  static long liveId(Tables tables) {
    return tables.number("select coalesce(" + LIVE + ", 0)");
  }

  /** Every row of the live generation, without its id. */
  static List<String> of(Tables tables) {
    return of(tables, liveId(tables));
  }

  static List<String> of(Tables tables, long view) {
    List<String> rows = new ArrayList<>();
    for (String table : names(tables)) {
      String row =
          table.equals("postings")
              ? "term || ' ' || unnest(positions)"
              : "(to_jsonb(t) - 'view_id')::text";
      tables
          .sql()
          .sql("select " + row + " from views." + table + " t where view_id = ? order by 1")
          .param(view)
          .query(String.class)
          .list()
          .forEach(each -> rows.add(table + " " + each));
    }
    return rows;
  }

  static List<String> names(Tables tables) {
    return tables
        .sql()
        .sql(
            "select table_name from information_schema.columns where table_schema = 'views' and column_name = 'view_id' order by 1")
        .query(String.class)
        .list();
  }

  /**
   * Until it is closed, a rebuild of the cluster fills its generation but has to put off the swap.
   */
  static AutoCloseable holdSwaps(Tables tables) {
    String name = "hold_" + tables.cluster();
    tables
        .sql()
        .sql(
            """
            create function public.%1$s() returns trigger language plpgsql
              as 'begin raise ''held back'' using errcode = ''40001''; end';
            create trigger %1$s before update on views.projections for each row
              when (new.cluster_id = %2$d and new.live and not old.live) execute function public.%1$s()
            """
                .formatted(name, tables.cluster()))
        .update();
    return () -> tables.sql().sql("drop function public." + name + " cascade").update();
  }
}
