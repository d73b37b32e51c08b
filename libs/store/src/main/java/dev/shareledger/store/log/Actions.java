package dev.shareledger.store.log;

import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.LedgerJson;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.type.TypeReference;

/**
 * Operators' actions on their way into the log. Only a cluster's writer can append to it, so others
 * leave word here, in the transaction that does the deed.
 */
public final class Actions {
  private static final TypeReference<Map<String, String>> DETAILS = new TypeReference<>() {};

  /** An action that is not known to be in the log yet. */
  public record Pending(String id, String cluster, OperatorActed event, Attribution who) {}

  private final JdbcClient sql;

  public Actions(DataSource database) {
    sql = JdbcClient.create(database);
  }

  /** The action is a CamelCase verb, such as {@code Rebuild}. */
  public void add(int cluster, String action, Map<String, String> details, Attribution who) {
    sql.sql(
            """
        insert into ledger.actions (cluster_id, action, details, actor, on_behalf_of, reason, reference)
        values (?, ?, ?::json, ?, ?, ?, ?)
        """)
        .param(cluster)
        .param(action)
        .param(LedgerJson.MAPPER.writeValueAsString(details))
        .param(who.actor())
        .param(who.onBehalfOf())
        .param(who.reason())
        .param(who.reference())
        .update();
  }

  /** The oldest few of each cluster that this replica owns, or that nobody does. */
  public List<Pending> pending(String replica) {
    return sql.sql(
            """
        select a.*, name from (select *, row_number() over (partition by cluster_id order by acted_at) as n from ledger.actions) a
        join ledger.clusters c on c.id = a.cluster_id
        where n <= 20 and (owner = ? or lease_until is null or lease_until < now()) order by acted_at
        """)
        .param(replica)
        .query(
            (row, n) ->
                new Pending(
                    row.getString("id"),
                    row.getString("name"),
                    new OperatorActed(
                        row.getString("action"),
                        row.getString("service"),
                        row.getObject("acted_at", OffsetDateTime.class).toInstant(),
                        LedgerJson.MAPPER.readValue(row.getString("details"), DETAILS)),
                    new Attribution(
                        row.getString("actor"),
                        row.getString("on_behalf_of"),
                        row.getString("reason"),
                        row.getString("reference"))))
        .list();
  }

  public void remove(Pending recorded) {
    sql.sql("delete from ledger.actions where id = ?::uuid").param(recorded.id()).update();
  }
}
