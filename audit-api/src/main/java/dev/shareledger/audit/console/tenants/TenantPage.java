package dev.shareledger.audit.console.tenants;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.page.Window;
import dev.shareledger.audit.console.stories.Told;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** One tenant: what it holds against its quotas, what it has used, and what it was refused. */
@Component
public final class TenantPage implements Page {
  private static final int REFUSALS = 8;
  private static final List<String> REFUSING =
      List.of("claim.refused", "resize.refused", "pod.refused");

  /** The quotas and the series may have failed, and the rest is still shown. */
  public record Model(
      String name,
      Doc holdings,
      Doc ofNodes,
      Api.Answer quotas,
      Api.Answer series,
      List<Chart> charts,
      Doc shares,
      List<Told> refusals) {}

  @Override
  public String name() {
    return "tenant";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("name", "from", "to", "cursor");
  }

  @Override
  public View show(Visit visit) {
    String name = visit.required("name");
    visit.caller().require(Permission.AUDIT, visit.cluster().name(), name);
    Link events = visit.audit("events").with("tenant", name);
    Api.Call first = visit.get(events.with("limit", 1));
    Link held = visit.audit("capacity").with("groupBy", "tenant").with("tenant", name);
    Api.Call holdings = visit.get(held);
    Api.Call ofNodes = visit.get(held.with("of", "nodes"));
    Api.Call quotas = visit.get(visit.commands("namespaces", name, "resourcequotas"));
    Api.Call shares =
        visit.get(
            visit.carry(visit.audit("holders"), "cursor").with("tenant", name).with("limit", 15));
    List<Api.Call> refusals =
        REFUSING.stream()
            .map(
                type ->
                    visit.get(
                        events.with("type", type).with("order", "newest").with("limit", REFUSALS)))
            .toList();
    if (first.require().items().isEmpty()) {
      throw Problem.notFound("There is no tenant " + Problem.quoted(name) + ".");
    }
    // The chart of a young tenant starts with it, and is not mostly empty.
    Window asked = Window.of(visit);
    Instant born = Instant.parse(first.require().text("items.0.time"));
    Window window =
        born.isAfter(asked.from()) && born.isBefore(asked.to())
            ? new Window(born, asked.to())
            : asked;
    Api.Answer series =
        visit
            .get(window.narrow(visit, visit.audit("usage", "series")).with("tenant", name))
            .answer();
    List<Chart> charts =
        series.doc().items().stream()
            .map(
                each ->
                    Chart.of(
                        each,
                        Instant.parse(series.doc().text("from")),
                        Instant.parse(series.doc().text("to"))))
            .toList();
    return View.of(
        "tenant",
        new Model(
            name,
            holdings.require().at("items.0"),
            ofNodes.require().at("items.0"),
            quotas.answer(),
            series,
            charts,
            shares.require(),
            refusals.stream()
                .flatMap(call -> Told.all(visit, call.require()).stream())
                .sorted(Comparator.comparingLong(Told::position).reversed())
                .limit(REFUSALS)
                .toList()));
  }
}
