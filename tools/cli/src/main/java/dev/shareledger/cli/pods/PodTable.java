package dev.shareledger.cli.pods;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A pod's containers, side by side. */
public final class PodTable {
  private static final String OWN = "<pod>";

  private PodTable() {}

  /** Desired, allocated and actual: a row for each container, and one for the pod's own. */
  public static Table sizes(Json pod) {
    Map<String, Json> statuses = new HashMap<>();
    Pods.statusesOf(pod).forEach(status -> statuses.put(status.text("name"), status));
    Table table = new Table().row("CONTAINER", "DESIRED", "ALLOCATED", "ACTUAL");
    for (Json container : Pods.containersOf(pod)) {
      addRow(
          table, container.text("name"), container, Json.of(statuses.get(container.text("name"))));
    }
    if (pod.get("spec", "resources").isPresent()) {
      addRow(table, OWN, pod.get("spec"), pod.get("status"));
    }
    return table;
  }

  private static void addRow(Table table, String name, Json spec, Json status) {
    table.row(
        name,
        amounts(spec.get("resources")),
        Cells.pairs(status.get("allocatedResources")),
        amounts(status.get("resources")));
  }

  /** The limits that really bind each container, and what its node has reported of it. */
  public static Table vitals(Json pod) {
    Table table =
        new Table()
            .row(
                "CONTAINER",
                "BOUND-BY",
                "WORKING-SET",
                "THROTTLED-SECONDS",
                "OOM-KILLS",
                "RESTARTS",
                "UNEXPECTED");
    for (Json each : pod.get("status", "ledger", "containers").items()) {
      table.row(
          each.text("name"),
          Cells.pairs(each.get("effectiveLimits")),
          each.text("workingSet"),
          each.text("cpuThrottledSeconds"),
          each.text("oomKills"),
          each.text("restartCount"),
          each.text("unexpectedRestarts"));
    }
    return table;
  }

  /** Takes what has {@code containers} and {@code resources}, as the body of a resize does. */
  public static String summary(Json sizes) {
    return byContainer(sizes).entrySet().stream()
        .map(each -> each.getKey() + ": " + each.getValue())
        .collect(Collectors.joining("; "));
  }

  static Map<String, String> byContainer(Json sizes) {
    Map<String, String> all = new TreeMap<>();
    sizes
        .get("containers")
        .items()
        .forEach(each -> all.put(each.text("name"), amounts(each.get("resources"))));
    all.put(OWN, amounts(sizes.get("resources")));
    all.values().removeIf(String::isEmpty);
    return all;
  }

  /** Each request with its limit, such as {@code cpu=1/2,memory=1Gi}. */
  private static String amounts(Json resources) {
    Set<String> names = new TreeSet<>(resources.get("requests").fields().keySet());
    names.addAll(resources.get("limits").fields().keySet());
    return names.stream()
        .map(
            name -> {
              Json limit = resources.get("limits", name);
              return name
                  + "="
                  + resources.text("requests", name)
                  + (limit.isPresent() ? "/" + limit.text() : "");
            })
        .collect(Collectors.joining(","));
  }
}
