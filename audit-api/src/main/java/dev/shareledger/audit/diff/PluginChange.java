package dev.shareledger.audit.diff;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.PluginFilter;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.store.view.NodeResource;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** What a pod has from a device plugin at one of the moments only. */
record PluginChange(
    String key, String change, NodeResource resource, String tenant, String pod, String count)
    implements Change {
  static final String KIND = "Plugin";
  static final String PREFIX = "plugin ";
  static final String KEY = PREFIX + "\\S+ \\S+ [0-9]{1,18}";

  private static final String CHANGES =
      """
      select * from (
        select 'Lost' as change, * from views.holdings_at(:view, :from) where to_position <= :to
        union all
        select 'Gained', * from views.holdings_at(:view, :to) where from_position > :from
      ) h
      where %s and (resource, holder, from_position) >= (:resource, :holder, :position)
      order by resource, holder, from_position limit :limit
      """
          .formatted(PluginFilter.CONDITION);

  static List<PluginChange> find(
      Reading reading, Filters filters, long from, long to, String key, int limit) {
    String[] start =
        (key.startsWith(PREFIX) ? key.substring(PREFIX.length()) : "  0").split(" ", -1);
    return PluginFilter.statement(reading, CHANGES, filters)
        .param("from", from)
        .param("to", to)
        .param("limit", limit)
        .param("resource", start[0])
        .param("holder", start[1])
        .param("position", Long.parseLong(start[2]))
        .query(
            (row, n) -> {
              String holder = row.getString("holder");
              return new PluginChange(
                  PREFIX
                      + row.getString("resource")
                      + " "
                      + holder
                      + " "
                      + row.getLong("from_position"),
                  row.getString("change"),
                  requireNonNull(NodeResource.parse(row.getString("resource"))),
                  row.getString("tenant"),
                  holder.substring(holder.lastIndexOf(':') + 1),
                  row.getString("quantity"));
            })
        .list();
  }

  @Override
  public void writeMembers(JsonGenerator out) {
    out.writeStringProperty("kind", KIND);
    out.writeStringProperty("change", change);
    out.writeStringProperty("node", resource.node());
    out.writeStringProperty("resource", resource.name());
    out.writeStringProperty("tenant", tenant);
    out.writeStringProperty("name", pod);
    out.writeStringProperty("count", count);
  }
}
