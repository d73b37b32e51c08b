package dev.shareledger.cli.objects;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.domain.command.ClusterSettings;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Shows a cluster's settings, or changes some and leaves the others. */
@Command(
    name = "configure",
    description = "Show or change the cluster's settings.",
    footer = {
      "",
      "Settings:",
      "  nodeChoice       Which of the nodes that fit is picked: first, pack or spread.",
      "  queueOvertakes   How many claims may pass a waiting one before room is kept for it.",
      "  sharing          Who is granted parts of devices: on, canary or off.",
      "  leakSeconds      How long a driver may take to let go before that is a finding.",
      "  massLoss         How many nodes lost at once halt automatic freeing: 5, or 10%%.",
      "  resizeSeconds    How long a pod's resize may wait for room, and then for its node.",
      "  approveRestarts  Whether a resize that restarts a container needs approval: true or false.",
      "  approveAbove     A pod's requests past which a resize needs it: cpu=8,memory=64Gi.",
      "  maintenanceWindow  When neither does, in UTC: 'Sat,Sun 22:00-04:00'.",
      "  nominations      Whether outside nominations are taken: on, canary or off.",
      "  preemption       Whether waiting pods evict those of lower priority: on or off.",
      "  victimSeconds    How long a victim is waited for, beyond its grace period.",
      "  volumeReportSeconds  The least time between two reports of a volume limit.",
      "  volumeLimitSeconds   How long a reported volume limit is good for.",
      "  skewSeconds      How long what a mirror sees must last to be a finding.",
      "  stuckSeconds     How long a mirrored nomination or resize may take.",
      "",
      "Example:",
      "  shareledger configure nodeChoice=pack queueOvertakes-"
    })
public final class ConfigureCommand extends Verb {
  @Parameters(
      arity = "0..*",
      paramLabel = "NAME=VALUE",
      completionCandidates = Candidates.class,
      description = "A setting; NAME- puts it back to its default.")
  List<String> words = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public ConfigureCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    Map<String, Optional<String>> changes = changes();
    Client client = server.connect(terminal);
    String name = server.cluster(terminal);
    Json before = client.get(Route.commands(name));
    Map<String, String> settings = settingsOf(before);
    changes.forEach(
        (setting, value) -> settings.compute(setting, (key, old) -> value.orElse(null)));
    if (settings.equals(settingsOf(before))) {
      show(name, before, changes.isEmpty() ? "" : "unchanged");
      return Exit.OK;
    }
    // The server replaces them whole, which must not undo what someone else has set meanwhile.
    Request request =
        Request.put(Route.commands(name), Json.object("settings", settings))
            .with("If-Match", '"' + before.text("resourceVersion") + '"');
    Response response = client.send(command.prepare(request));
    show(name, response.body(), "configured" + command.remark(response));
    return Exit.OK;
  }

  private Map<String, Optional<String>> changes() {
    Map<String, Optional<String>> changes = new TreeMap<>();
    for (String word : words) {
      String[] parts = word.split("=", 2);
      if (parts.length == 1 && !word.endsWith("-")) {
        throw Failure.usage("expected NAME=VALUE or NAME-, not \"" + word + "\"");
      }
      String setting = parts.length == 2 ? parts[0] : word.substring(0, word.length() - 1);
      if (!inForce(Map.of()).containsKey(setting)) {
        throw Failure.usage(
            "there is no setting \"" + setting + "\"",
            "Settings: " + String.join(", ", inForce(Map.of()).keySet()));
      }
      if (changes.put(setting, parts.length == 2 ? Optional.of(parts[1]) : Optional.empty())
          != null) {
        throw Failure.usage(setting + " is given twice");
      }
    }
    return changes;
  }

  private void show(String name, Json cluster, String result) {
    output
        .printer(terminal, true)
        .add(
            cluster,
            "cluster/" + name,
            () -> {
              if (!result.isEmpty()) {
                terminal.print("cluster/" + name + " " + result);
              }
              table(cluster).print(terminal, result.isEmpty() ? "" : "  ");
            });
  }

  /** Every setting, also those that are at their defaults. */
  static Table table(Json cluster) {
    Map<String, String> given = settingsOf(cluster);
    Table table = new Table();
    inForce(given)
        .forEach(
            (name, value) ->
                table.field(name, value + (given.containsKey(name) ? "" : " (default)")));
    return table;
  }

  private static Map<String, String> settingsOf(Json cluster) {
    Map<String, String> settings = new TreeMap<>();
    cluster.get("settings").fields().forEach((name, value) -> settings.put(name, value.text()));
    return settings;
  }

  private static Map<String, String> inForce(Map<String, String> given) {
    Map<String, String> all = new TreeMap<>(given);
    all.putIfAbsent(ClusterSettings.NODE_CHOICE, ClusterSettings.nodeChoice(Map.of()).toString());
    all.putIfAbsent(
        ClusterSettings.QUEUE_OVERTAKES,
        Integer.toString(ClusterSettings.queueOvertakes(Map.of())));
    all.putIfAbsent(ClusterSettings.SHARING, ClusterSettings.sharing(Map.of()).toString());
    all.putIfAbsent(
        ClusterSettings.LEAK_SECONDS, Long.toString(ClusterSettings.leakSeconds(Map.of())));
    all.putIfAbsent(ClusterSettings.MASS_LOSS, ClusterSettings.USUAL_MASS_LOSS);
    all.putIfAbsent(
        ClusterSettings.RESIZE_SECONDS, Long.toString(ClusterSettings.resizeSeconds(Map.of())));
    all.putIfAbsent(
        ClusterSettings.APPROVE_RESTARTS,
        Boolean.toString(ClusterSettings.approvals(Map.of()).restarts()));
    all.putIfAbsent(ClusterSettings.APPROVE_ABOVE, "none");
    all.putIfAbsent(ClusterSettings.NOMINATIONS, ClusterSettings.nominations(Map.of()).toString());
    all.putIfAbsent(ClusterSettings.PREEMPTION, "on");
    all.putIfAbsent(
        ClusterSettings.VICTIM_SECONDS, Long.toString(ClusterSettings.victimSeconds(Map.of())));
    all.putIfAbsent(
        ClusterSettings.VOLUME_REPORT_SECONDS,
        Long.toString(ClusterSettings.volumeReportSeconds(Map.of())));
    all.putIfAbsent(ClusterSettings.VOLUME_LIMIT_SECONDS, "none");
    all.putIfAbsent(ClusterSettings.MAINTENANCE_WINDOW, "none");
    all.putIfAbsent(
        ClusterSettings.SKEW_SECONDS, Long.toString(ClusterSettings.skewSeconds(Map.of())));
    all.putIfAbsent(
        ClusterSettings.STUCK_SECONDS, Long.toString(ClusterSettings.stuckSeconds(Map.of())));
    return all;
  }

  /** The words that completion offers. */
  static final class Candidates implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return inForce(Map.of()).keySet().iterator();
    }
  }
}
