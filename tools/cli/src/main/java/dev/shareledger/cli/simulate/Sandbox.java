package dev.shareledger.cli.simulate;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.pods.Pods;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pretended pod: the values that are set, and how often its containers have ended. */
final class Sandbox {
  private final Map<String, Long> restarts = new HashMap<>();
  private final Map<String, Long> oomKills = new HashMap<>();
  private String told = "";
  private long resizedAt;
  private boolean doubled;
  private boolean killed;

  /** Takes up the counts of the ledger's pod, if any, since a report with lower ones is ignored. */
  Sandbox(PodAssignment assigned, Json pod) {
    Map<String, String> set = new HashMap<>();
    for (Json status : Pods.statusesOf(pod)) {
      restarts.put(status.text("name"), status.get("restartCount").number());
      set.put(status.text("name"), status.text("resources"));
    }
    pod.get("status", "ledger", "containers")
        .items()
        .forEach(each -> oomKills.put(each.text("name"), each.get("oomKills").number()));
    Json own = assigned.json().get("resources");
    // An earlier run has set these values, and so has made the restarts that go with them.
    if (assigned.containers().stream()
            .allMatch(each -> each.text("resources").equals(set.get(each.text("name"))))
        && (!own.isPresent() || own.text().equals(pod.text("status", "resources")))) {
      resizedAt = assigned.generation();
    }
  }

  /** Whether following the assignment takes any work. */
  boolean isBehind(PodAssignment pod) {
    return !told.equals(pod.sizes()) || isNewResize(pod);
  }

  private boolean isNewResize(PodAssignment pod) {
    return pod.action().equals("Resize") && pod.generation() > resizedAt;
  }

  /** Sets the values, and returns the containers that it has restarted for them. */
  List<String> follow(PodAssignment pod, PodConduct conduct) {
    boolean resize = isNewResize(pod);
    told = pod.sizes();
    doubled = resize && conduct.wrongValues();
    if (!resize) {
      return List.of();
    }
    resizedAt = pod.generation();
    pod.restarts().forEach(name -> restarts.merge(name, 1L, Long::sum));
    return pod.restarts();
  }

  /** Kills its first container by name, unless it has been killed before. */
  boolean killOnce(PodAssignment pod) {
    if (killed) {
      return false;
    }
    String name = pod.containers().get(0).text("name");
    restarts.merge(name, 1L, Long::sum);
    oomKills.merge(name, 1L, Long::sum);
    killed = true;
    return true;
  }

  /** In the shape of a Pod's status. */
  Json report(PodAssignment pod, PodConduct conduct, List<String> starting) {
    List<Json> statuses =
        pod.containers().stream()
            .map(
                container -> {
                  String name = container.text("name");
                  return Json.object(
                      "name", name,
                      "ready", !conduct.neverReady() && !starting.contains(name),
                      "restartCount", restarts.getOrDefault(name, 0L),
                      "oomKills", oomKills.getOrDefault(name, 0L),
                      "resources", reallySet(container.get("resources")),
                      "workingSet", conduct.workingSet());
                })
            .toList();
    return Json.object(
        "phase",
        "Running",
        "containerStatuses",
        statuses,
        "resources",
        reallySet(pod.json().get("resources")));
  }

  private @Nullable Json reallySet(Json resources) {
    if (!doubled || !resources.isPresent()) {
      return resources.isPresent() ? resources : null;
    }
    Map<String, Json> sides = resources.fields();
    sides.replaceAll(
        (side, given) -> {
          Map<String, Json> amounts = given.fields();
          amounts.replaceAll((name, amount) -> Json.of(Conduct.twice(amount.text())));
          return Json.of(amounts);
        });
    return Json.of(sides);
  }
}
