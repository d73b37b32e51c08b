package dev.shareledger.audit.diff;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.view.Term;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * A taint rule, claim template or quota that came, went or changed. A side is the object as its
 * event has it, or null where there was none.
 */
record ObjectChange(String kind, String name, @Nullable String before, @Nullable String after)
    implements Change {
  static final String PREFIX = "object ";

  // A template's or quota's name is "<namespace>/<name>".
  private static final String CHANGED =
      """
      with versions as (
        select name, facts as before, null::json as after from views.objects_at(:view, :kind, :from) where to_position <= :to
        union all
        select name, null, facts from views.objects_at(:view, :kind, :to) where from_position > :from
      )
      select name, min(before::text), min(after::text) from versions
      where name >= :start and (:anyTenant or split_part(name, '/', 1) = any(:tenants))
      group by name having min(before::text) is distinct from min(after::text)
        and (:pool::text is null or bool_or(coalesce(before, after) #>> '{deviceSelector,pool}' = :pool))
        and (:device::text is null or bool_or(coalesce(before, after) #>> '{deviceSelector,device}' = :device))
      order by name limit :limit
      """;

  /** By name, from a key on. */
  static List<ObjectChange> find(
      Reading reading, Filters filters, String kind, long from, long to, String key, int limit) {
    String prefix = PREFIX + kind + " ";
    if (key.compareTo(prefix) > 0 && !key.startsWith(prefix)) {
      return List.of();
    }
    return reading
        .sql()
        .sql(CHANGED)
        .param("view", reading.view().id())
        .param("kind", kind)
        .param("from", from)
        .param("to", to)
        .param("start", key.startsWith(prefix) ? key.substring(prefix.length()) : "")
        .param("anyTenant", filters.tenants().isAll())
        .param("tenants", filters.tenantNames())
        .param("pool", filters.get(Term.POOL), Types.VARCHAR)
        .param("device", filters.get(Term.DEVICE), Types.VARCHAR)
        .param("limit", limit)
        .query(
            (row, n) ->
                new ObjectChange(kind, row.getString(1), row.getString(2), row.getString(3)))
        .list();
  }

  @Override
  public String key() {
    return PREFIX + kind + " " + name;
  }

  @Override
  public void writeMembers(JsonGenerator out) {
    Change.writeHead(out, kind, before, after);
    int slash = name.indexOf('/');
    LedgerJson.writeOptional(out, "tenant", slash < 0 ? null : name.substring(0, slash));
    out.writeStringProperty("name", name.substring(slash + 1));
    if (before != null) {
      out.writeName("before").writeRawValue(before);
    }
    if (after != null) {
      out.writeName("after").writeRawValue(after);
    }
  }
}
