package dev.shareledger.audit.holders;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.PluginFilter;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.audit.shares.ShareRow;
import dev.shareledger.audit.shares.ShareTable;
import dev.shareledger.store.view.NodeResource;
import dev.shareledger.store.view.Term;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.util.RawValue;

/** Finds the holders of devices at a query's moment. */
final class Holders {
  static final String PLUGIN_KEY = "node:\\S+ \\S+";

  private static final List<String> OF_SHARE =
      List.of(
          "tenant",
          "node",
          "driver",
          "pool",
          "device",
          "deviceUuid",
          "claim",
          "state",
          "shared",
          "granted",
          "from",
          "kubernetes");
  private static final String USERS =
      """
      select wanted, json_array_elements_text(facts) from unnest(:claims) wanted, lateral (
        select facts from views.objects
        where view_id = :view and kind = 'Users' and name >= wanted || '/' and name < wanted || '0'
          and from_position <= :at and coalesce(to_position > :at, true) offset 0
      ) users order by 2
      """;
  private static final String PLUGINS =
      """
      select h.*, (
        select facts from views.objects
        where view_id = :view and kind = 'Binding' and name = tenant || '/' || split_part(holder, ':', 3)
          and from_position <= h.from_position
        order by from_position desc limit 1
      ) as kubernetes
      from (
        select resource, holder, tenant, quantity, from_time, from_position from views.holdings_at(:view, :at)
        where %s and (resource, holder) >= (:resource, :holder)
        order by resource, holder limit :limit
      ) h order by resource, holder
      """
          .formatted(PluginFilter.CONDITION);

  /** One holding, and where it stands in the list. */
  record Row(String key, Map<String, Object> members) {}

  private final Reading reading;
  private final Filters filters;

  Holders(Reading reading, Filters filters) {
    this.reading = reading;
    this.filters = filters;
  }

  /** An empty key is the start. */
  List<Row> from(String key, int limit) {
    boolean pastShares = key.matches(PLUGIN_KEY);
    List<Row> rows = new ArrayList<>(pastShares ? List.of() : shares(key, limit));
    if (rows.size() < limit
        && Stream.of(Term.SHARE, Term.CLAIM, Term.POOL)
            .allMatch(term -> filters.get(term) == null)) {
      rows.addAll(plugins((pastShares ? key : " ").split(" ", -1), limit - rows.size()));
    }
    return rows;
  }

  private List<Row> shares(String key, int limit) {
    List<ShareRow> shares = new ShareTable(reading, filters, key).heldAt(reading.moment(), limit);
    Map<String, List<String>> users = new HashMap<>();
    reading
        .sql()
        .sql(USERS)
        .param("claims", shares.stream().map(Holders::claimOf).distinct().toArray(String[]::new))
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .query(
            row -> {
              users
                  .computeIfAbsent(row.getString(1), unused -> new ArrayList<>())
                  .add(row.getString(2));
            });
    return shares.stream()
        .map(
            share -> {
              Map<String, Object> members = new LinkedHashMap<>();
              members.put("shareId", requireNonNull(share.members().get("id")));
              OF_SHARE.forEach(
                  name -> members.compute(name, (unused, none) -> share.members().get(name)));
              members.put("pods", users.getOrDefault(claimOf(share), List.of()));
              return new Row(share.key(), members);
            })
        .toList();
  }

  private static String claimOf(ShareRow share) {
    return share.members().get("tenant") + "/" + share.members().get("claim");
  }

  private List<Row> plugins(String[] from, int limit) {
    return PluginFilter.statement(reading, PLUGINS, filters)
        .param("at", reading.moment())
        .param("resource", from[0])
        .param("holder", from[1])
        .param("limit", limit)
        .query(Holders::ofPlugin)
        .list();
  }

  private static Row ofPlugin(ResultSet row, int number) throws SQLException {
    NodeResource resource = requireNonNull(NodeResource.parse(row.getString("resource")));
    String holder = row.getString("holder");
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("tenant", row.getString("tenant"));
    members.put("node", resource.node());
    members.put("resource", resource.name());
    members.put("count", row.getString("quantity"));
    members.put("from", row.getTimestamp("from_time").toInstant().toString());
    if (row.getString("kubernetes") != null) {
      members.put("kubernetes", new RawValue(row.getString("kubernetes")));
    }
    members.put("pods", List.of(holder.substring(holder.lastIndexOf(':') + 1)));
    return new Row(row.getString("resource") + " " + holder, members);
  }
}
