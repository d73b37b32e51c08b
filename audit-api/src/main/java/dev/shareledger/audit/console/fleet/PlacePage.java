package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.page.Window;
import dev.shareledger.audit.console.stories.Told;
import dev.shareledger.web.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A node or a device: what it holds now, and a timeline of who held what. */
public record PlacePage(String name) implements Page {
  private static final int SHARES = 300;

  /** The resources and plugins' holders are those of a node. Tenants see only their own shares. */
  public record Model(
      boolean isNode,
      List<DeviceBar> devices,
      Doc resources,
      List<Doc> plugins,
      Timeline timeline,
      Doc shares,
      List<Doc> findings,
      List<Told> events,
      Link allEvents) {}

  @Configuration(proxyBeanMethods = false)
  static class Both {
    @Bean
    Page nodePage() {
      return new PlacePage("node");
    }

    @Bean
    Page devicePage() {
      return new PlacePage("device");
    }
  }

  private boolean isNode() {
    return name.equals("node");
  }

  @Override
  public Set<String> parameters() {
    return isNode()
        ? Set.of("name", "from", "to", "cursor")
        : Set.of("name", "pool", "from", "to", "cursor");
  }

  @Override
  public View show(Visit visit) {
    Window window = Window.of(visit);
    UnaryOperator<Link> here =
        route -> visit.carry(route, "pool").with(name, visit.required("name"));
    Api.Call shares =
        visit.get(
            visit
                .carry(window.narrow(visit, here.apply(visit.audit("shares"))), "cursor")
                .with("limit", SHARES));
    Api.Call events =
        visit.get(here.apply(visit.audit("events")).with("order", "newest").with("limit", 12));
    Api.Call findings = visit.get(here.apply(visit.audit("findings")).with("limit", 20));
    Optional<Api.Call> fleet =
        Optional.of(visit)
            .filter(Visit::seesAll)
            .map(unused -> visit.get(here.apply(visit.audit("fleet")).with("limit", 20)));
    Optional<Api.Call> resources =
        fleet
            .filter(unused -> isNode())
            .map(unused -> visit.get(here.apply(visit.audit("capacity")).with("of", "nodes")));
    Timeline timeline =
        Timeline.of(visit::share, shares.require().items(), window.from(), window.to());
    List<DeviceBar> bars =
        fleet.stream()
            .flatMap(call -> call.require().items().stream())
            .flatMap(row -> FleetPage.bars(visit, row, timeline.palette()).stream())
            .toList();
    Doc ofNode = resources.map(call -> call.require().at("items.0")).orElse(Doc.NONE);
    List<Doc> plugins = isNode() ? plugins(visit, ofNode) : List.of();
    if (events.require().items().isEmpty() && bars.isEmpty()) {
      throw Problem.notFound(
          "There is no "
              + name
              + " "
              + Problem.quoted(visit.param("name"))
              + (visit.seesAll() ? "." : " that your tenants have used."));
    }
    return View.of(
        "place",
        new Model(
            isNode(),
            bars,
            ofNode,
            plugins,
            timeline,
            shares.require(),
            findings.require().items(),
            Told.all(visit, events.require()),
            here.apply(visit.page("events"))));
  }

  private static List<Doc> plugins(Visit visit, Doc resources) {
    if (visit.seesAll()
        && resources.map("capacity").keySet().stream()
            .noneMatch(resource -> resource.contains("/"))) {
      return List.of();
    }
    return visit
        .get(visit.audit("holders").with("node", visit.param("name")).with("limit", 1_000))
        .require()
        .items()
        .stream()
        .filter(holder -> holder.has("resource"))
        .toList();
  }
}
