package dev.shareledger.audit.usage;

import dev.shareledger.audit.query.Goods;
import dev.shareledger.web.auth.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a usage report is about, apart from its window. */
record UsageQuery(
    Goods goods,
    List<Dimension> groupBy,
    Scope tenants,
    @Nullable String deviceClass,
    @Nullable String claim,
    @Nullable String driver,
    @Nullable String pool,
    @Nullable String node,
    @Nullable String pod) {
  /** Whether it needs more of a holder than its charges and its tenant. */
  boolean describesHolders() {
    return deviceClass != null
        || claim != null
        || groupBy.stream()
            .map(Dimension::kind)
            .anyMatch(
                kind ->
                    kind != Dimension.Kind.TENANT
                        && kind != Dimension.Kind.NODE
                        && kind != Dimension.Kind.POD);
  }

  /** Idle capacity belongs to no holder, and would show what the holders left out have taken. */
  boolean hasTotals() {
    return tenants.isAll() && deviceClass == null && claim == null && pod == null;
  }
}
