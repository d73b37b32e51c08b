package dev.shareledger.audit.console.fleet;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.Palette;
import dev.shareledger.audit.console.page.Summaries;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.auth.Permission;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Every device as a bar of its shares, now or at any moment. */
@Component
public final class FleetPage implements Page {
  private static final int GROUPS = 18;
  private static final int CLASSES = 6;
  private static final int NODES_OF_CLASS = 3;

  /**
   * A node, a pool, or the start of a class.
   *
   * @param url of all of it
   * @param more whether it has devices that are not shown
   */
  public record Group(String title, String url, List<DeviceBar> devices, boolean more) {}

  /** The nodes are those of {@code groupBy=resources}; the findings are counted by kind. */
  public record Model(
      String groupBy,
      Moment moment,
      Optional<Summaries.Summary> summary,
      Map<String, Long> findings,
      boolean moreFindings,
      List<Group> groups,
      List<Doc> nodes,
      Palette palette,
      Doc answer) {}

  private final Summaries summaries;

  FleetPage(Summaries summaries) {
    this.summaries = summaries;
  }

  @Override
  public String name() {
    return "fleet";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("groupBy", "class", "node", "pool", "at", "atPosition", "cursor");
  }

  @Override
  public View show(Visit visit) {
    visit.caller().require(Permission.AUDIT, visit.cluster().name());
    String groupBy = visit.choice("groupBy", "node", "pool", "class", "resources");
    Moment moment = Moment.of(visit);
    if (moment.isBeforeTheFirst()) {
      return View.of(
          "fleet",
          new Model(
              groupBy,
              moment,
              Optional.empty(),
              Map.of(),
              false,
              List.of(),
              List.of(),
              new Palette(Stream.empty()),
              Doc.NONE));
    }
    Api.Call findings =
        visit.get(visit.audit("findings").with("atPosition", moment.position()).with("limit", 200));
    Link fleet =
        visit
            .carry(visit.audit("fleet"), "class", "node", "pool")
            .with("atPosition", moment.position());
    Doc answer = visit.get(routeOf(visit, groupBy, fleet, moment)).require();
    Map<String, Doc> classes = groupBy.equals("class") ? classes(visit, fleet, answer) : Map.of();
    List<Doc> rows =
        groupBy.equals("class")
            ? classes.values().stream().flatMap(each -> each.items().stream()).toList()
            : answer.items();
    Palette palette = paletteOf(rows);
    List<Group> groups = new ArrayList<>();
    classes.forEach((name, start) -> groups.add(ofClass(visit, name, start, palette)));
    if (groupBy.equals("node") || groupBy.equals("pool")) {
      rows.forEach(row -> groups.add(group(visit, groupBy, row, palette)));
    }
    Doc found = findings.require();
    return View.of(
        "fleet",
        new Model(
            groupBy,
            moment,
            summaries.of(visit, moment.position(), false),
            found.items().stream()
                .collect(
                    Collectors.groupingBy(
                        finding -> finding.text("kind"), TreeMap::new, Collectors.counting())),
            found.has("next"),
            groups,
            groupBy.equals("resources") ? answer.items() : List.of(),
            palette,
            answer));
  }

  private static Link routeOf(Visit visit, String groupBy, Link fleet, Moment moment) {
    return switch (groupBy) {
      case "class" -> visit.carry(visit.commands("deviceclasses"), "cursor").with("limit", CLASSES);
      case "resources" ->
          visit
              .carry(visit.audit("capacity"), "node", "cursor")
              .with("of", "nodes")
              .with("atPosition", moment.position())
              .with("limit", GROUPS);
      default -> visit.carry(fleet, "cursor").with("groupBy", groupBy).with("limit", GROUPS);
    };
  }

  private static Palette paletteOf(List<Doc> rows) {
    return new Palette(
        rows.stream()
            .flatMap(row -> row.list("devices").stream())
            .flatMap(device -> device.list("shares").stream())
            .map(share -> share.text("tenant")));
  }

  private static Group ofClass(Visit visit, String name, Doc start, Palette palette) {
    return new Group(
        name,
        visit.here().without("groupBy", "cursor").with("class", name).url(),
        start.items().stream().flatMap(row -> bars(visit, row, palette).stream()).toList(),
        start.has("next"));
  }

  private static Map<String, Doc> classes(Visit visit, Link fleet, Doc list) {
    Map<String, Api.Call> calls = new LinkedHashMap<>();
    list.items().stream()
        .map(each -> each.text("metadata.name"))
        .filter(name -> visit.param("class").isEmpty() || visit.param("class").equals(name))
        .forEach(
            name ->
                calls.put(
                    name, visit.get(fleet.with("class", name).with("limit", NODES_OF_CLASS))));
    Map<String, Doc> starts = new LinkedHashMap<>();
    calls.forEach((name, call) -> starts.put(name, call.require()));
    return starts;
  }

  private static Group group(Visit visit, String groupBy, Doc row, Palette palette) {
    List<DeviceBar> bars = bars(visit, row, palette);
    boolean more = row.number("size") > bars.size();
    if (groupBy.equals("pool")) {
      return new Group(
          row.text("pool") + " of " + row.text("driver"),
          visit.here().without("groupBy", "cursor").with("pool", row.text("pool")).url(),
          bars,
          more);
    }
    return row.has("node")
        ? new Group(row.text("node"), visit.node(row.text("node")), bars, more)
        : new Group(
            "Reached by several nodes",
            visit.here().without("cursor").with("groupBy", "pool").url(),
            bars,
            more);
  }

  static List<DeviceBar> bars(Visit visit, Doc row, Palette palette) {
    return row.list("devices").stream()
        .map(device -> DeviceBar.of(visit, device, palette))
        .toList();
  }
}
