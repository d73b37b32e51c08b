package dev.shareledger.audit.console.tenants;

import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.page.Window;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Downloads a tenant's usage, by claim or by pod. */
@Component
final class UsageCsvPage implements Page {
  @Override
  public String name() {
    return "usage.csv";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("name", "from", "to", "of");
  }

  @Override
  public View show(Visit visit) {
    String of = visit.choice("of", "devices", "nodes");
    Link route =
        visit
            .audit("usage")
            .with("tenant", visit.required("name"))
            .with("of", of)
            .with("groupBy", of.equals("nodes") ? "tenant,pod" : "tenant,class,claim")
            .with("format", "csv");
    return new View.Download(
        Window.of(visit).narrow(visit, route), "usage-" + visit.param("name") + "-" + of + ".csv");
  }
}
