package dev.shareledger.audit.query;

import dev.shareledger.store.view.Term;
import java.sql.Types;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Narrows rows of {@code views.holdings} to what pods have from device plugins. */
public final class PluginFilter {
  // A resource is node:NODE:NAME, where only a plugin's name has a slash. A holder is pod:NS:NAME.
  public static final String CONDITION =
      """
      resource like 'node:%/%'
        and (:anyTenant or tenant = any(:tenants))
        and (:node::text is null or split_part(resource, ':', 2) = :node)
        and (:device::text is null or split_part(resource, ':', 3) = :device)
        and (:pod::text is null or split_part(holder, ':', 3) = :pod)
      """;

  private PluginFilter() {}

  /** Takes a statement that has {@link #CONDITION}, and binds that and {@code :view}. */
  public static JdbcClient.StatementSpec statement(Reading reading, String text, Filters filters) {
    return reading
        .sql()
        .sql(text)
        .param("view", reading.view().id())
        .param("anyTenant", filters.tenants().isAll())
        .param("tenants", filters.tenantNames())
        .param("node", filters.get(Term.NODE), Types.VARCHAR)
        .param("device", filters.get(Term.DEVICE), Types.VARCHAR)
        .param("pod", filters.get(Term.POD), Types.VARCHAR);
  }
}
