package dev.shareledger.audit.console.tenants;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.Summaries;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.auth.Permission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The tenants, with what each holds. */
@Component
public final class TenantsPage implements Page {
  /** Holdings are by name, and absent while the sums of a large cluster are being made. */
  public record Model(List<String> names, Optional<Map<String, Doc>> holdings, Doc answer) {}

  private final Summaries summaries;

  TenantsPage(Summaries summaries) {
    this.summaries = summaries;
  }

  @Override
  public String name() {
    return "tenants";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("cursor", "wait");
  }

  @Override
  public View show(Visit visit) {
    visit.caller().requireSome(Permission.AUDIT, visit.cluster().name());
    Api.Call namespaces =
        visit.get(visit.carry(visit.commands("namespaces"), "cursor").with("limit", 1_000));
    Optional<List<Doc>> rows =
        visit.seesAll()
            ? summaries
                .of(visit, null, !visit.param("wait").isEmpty())
                .map(Summaries.Summary::tenants)
            : Optional.of(
                visit
                    .get(visit.audit("capacity").with("groupBy", "tenant").with("limit", 1_000))
                    .require()
                    .items());
    Optional<Map<String, Doc>> holdings =
        rows.map(
            all -> all.stream().collect(Collectors.toMap(row -> row.text("tenant"), row -> row)));
    // Those who hold something are known even while commands are down.
    Stream<String> holders =
        visit.param("cursor").isEmpty()
            ? holdings.orElse(Map.of()).keySet().stream()
            : Stream.empty();
    Doc listed = namespaces.answer().doc();
    return View.of(
        "tenants",
        new Model(
            Stream.concat(holders, listed.items().stream().map(each -> each.text("metadata.name")))
                .distinct()
                .sorted()
                .toList(),
            holdings,
            listed));
  }
}
