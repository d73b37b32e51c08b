package dev.shareledger.projection.generation;

import java.sql.Array;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * A table of the views, as the catalogue describes it. Any table with a {@code view_id} is one, so
 * a new table is compared and swept without more code.
 *
 * @param name as the catalogue has it, not quoted
 * @param columns all but {@code view_id}
 * @param key the columns that tell its rows apart for a reader
 */
record ViewTable(String name, List<String> columns, List<String> key) {
  // Without a primary key, a row goes by where it begins and by its names, which sort as bytes.
  private static final String CATALOGUE =
      """
      select t.relname, array_agg(a.attname::text order by a.attnum),
        array_agg(a.attname::text order by a.attnum) filter (where coalesce(a.attnum = any(k.conkey),
          a.attname = 'from_position' or (a.attnotnull and a.attcollation = '"C"'::regcollation)))
      from pg_class t
      join pg_attribute a on a.attrelid = t.oid and a.attnum > 0 and not a.attisdropped and a.attname <> 'view_id'
      left join pg_constraint k on k.conrelid = t.oid and k.contype = 'p'
      where t.relnamespace = 'views'::regnamespace and t.relkind = 'r'
        and exists (select from pg_attribute where attrelid = t.oid and attname = 'view_id')
      group by t.relname order by t.relname
      """;

  static List<ViewTable> all(JdbcClient sql) {
    return sql.sql(CATALOGUE)
        .query(
            (row, n) -> {
              List<String> columns = List.of((String[]) row.getArray(2).getArray());
              Array key = row.getArray(3);
              return new ViewTable(
                  row.getString(1),
                  columns,
                  key == null ? columns : List.of((String[]) key.getArray()));
            })
        .list();
  }

  String qualified() {
    return "views." + quote(name);
  }

  static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
