package dev.shareledger.e2e.drills;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Workloads.machine;
import static dev.shareledger.e2e.support.Workloads.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.simulate.Conduct;
import dev.shareledger.cli.simulate.StorageConduct;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Together;
import dev.shareledger.e2e.support.Workloads;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The drills of {@link DrillsIT} about nominations and volume limits, on a node of 4 CPUs. */
final class HintDrills {
  static final Map<String, Consumer<Stage>> ALL =
      Map.of(
          "a higher pod takes the nominated room, and the nominee falls back",
              stage -> new HintDrills(stage).theNomineeFallsBack(),
          "two nominators conflict", stage -> new HintDrills(stage).twoNominators(),
          "a victim exits slowly, and its room is not offered early",
              stage -> new HintDrills(stage).aSlowVictim(),
          "two attaches race for the last slot", stage -> new HintDrills(stage).twoAttaches(),
          "a storage driver goes silent, then recovers",
              stage -> new HintDrills(stage).aSilentDriver(),
          "an old driver reports after an upgrade", stage -> new HintDrills(stage).anOldDriver());

  private static final String PODS = "/namespaces/ml/pods";
  private static final String LIMIT = "/nodes/node-a/volume-limits/disk";
  private static final String REPORT = "volume-limits report --node node-a --driver disk --count ";

  private final Stage stage;
  private final Cluster cluster;
  private final Cli cli;

  private HintDrills(Stage stage) {
    this.stage = stage;
    this.cluster = stage.cluster;
    this.cli = stage.cli;
    expect(200, cluster.apply(machine("node-a", 4) + Workloads.priority("high", 9)));
  }

  private void theNomineeFallsBack() {
    expect(201, cluster.place("ml", pod("busy", 2)));
    queue(pod("nominee", 4));
    assertThat(cli.out("nominate nominee node-a -n ml --ttl 1h")).contains("Kept: cpu=4");
    stage.restartService();
    assertThat(expectProblem(409, "NoFit", cluster.place("ml", pod("equal", 1))).toString())
        .contains("kept for a nominated pod");
    expect(201, cluster.place("ml", pod("urgent", 2, "priorityClassName: high")));
    stage.restartService();

    assertThat(cli.out("describe pod nominee -n ml"))
        .contains("Displaced", "Its room went to pod urgent");
    expect(200, cluster.apply(machine("node-b", 4)));
    assertThat(field("nominee", "/spec/nodeName")).isEqualTo("node-b");
  }

  private void twoNominators() {
    String read = queue(pod("nominee", 8)).header("ETag");
    List<Reply> replies =
        Together.run(
            2,
            i ->
                cluster.send(
                    "PUT",
                    PODS + "/nominee/nomination",
                    "{node: node-%d, decisionId: d%d, ttlSeconds: 3600}".formatted(i, i),
                    "If-Match",
                    read));
    assertThat(replies).map(Reply::status).containsExactlyInAnyOrder(200, 412);
    int winner = replies.get(0).status() == 200 ? 0 : 1;
    stage.restartService();

    long position = cluster.get(PODS + "/nominee").position();
    assertThat(cli.out("nominate nominee node-9 -n ml --if-match 0 --decision-id d" + winner))
        .contains("Nominated to node-" + winner);
    assertThat(cluster.position()).isEqualTo(position);
    stage.restartService();
    expect(200, cluster.apply(machine("node-0", 8) + machine("node-1", 8)));
    assertThat(field("nominee", "/spec/nodeName")).isEqualTo("node-" + winner);
  }

  private void aSlowVictim() {
    cli.out("configure victimSeconds=3600");
    Stream.of("stays", "victim")
        .forEach(name -> expect(201, cluster.place("ml", pod(name, name.equals("stays") ? 1 : 2))));
    eventually(() -> assertThat(field("victim", "/status/phase")).isEqualTo("Running"));
    stage.driver().behave(DrillsIT.STUCK);
    String urgent = pod("urgent", 3, "priorityClassName: high");
    assertThat(cli.reading(urgent).out("place -n ml --queue --dry-run -f -"))
        .contains("Victim: ml/victim")
        .doesNotContain("ml/stays");
    assertThat(field("victim", "/status/ledger/state")).isEqualTo("Placed");
    queue(urgent);
    stage.restartService();

    assertThat(field("victim", "/status/ledger/charged/cpu")).isEqualTo("2");
    queue(pod("small", 1));
    stage.restartService();
    assertThat(Stream.of("urgent", "small").map(name -> field(name, "/spec/nodeName")))
        .containsOnly("");
    stage.driver().behave(Conduct.FAULTLESS);
    eventually(() -> assertThat(field("urgent", "/spec/nodeName")).isEqualTo("node-a"));
    assertThat(field("small", "/spec/nodeName")).isEmpty();
    assertThat(cli.out("history --pod victim"))
        .contains("It was preempted by pod urgent of priority 9");
  }

  private void twoAttaches() {
    cli.out(REPORT + 2);
    assertThat(cli.out("attach first --node node-a --driver disk"))
        .contains("has a slot on node-a: 1 of 2 attached");
    stage.restartService();
    List<Reply> replies =
        Together.run(8, i -> cluster.send("PUT", "/nodes/node-a/attachments/disk/v" + i, null));
    assertThat(replies).map(Reply::status).containsOnly(200, 409).containsOnlyOnce(200);
    stage.restartService();

    assertThat(cli.run("attach late --node node-a --driver disk").exitCode()).isEqualTo(3);
    cli.out("detach first --node node-a --driver disk");
    cli.out("attach late --node node-a --driver disk");
    assertThat(cli.out("verify")).doesNotContain("error");
  }

  private void aSilentDriver() {
    expect(
        200,
        cluster.apply(
            Stream.of("a", "b", "c", "d").map(Workloads::disk).collect(Collectors.joining())));
    stage.driver().behave(Conduct.of(new StorageConduct(Map.of("disk", 8L), "1", null, null)));
    expect(201, cluster.place("ml", pod("a", 0, Workloads.mounting("a"))));
    eventually(() -> assertThat(field("a", "/status/phase")).isEqualTo("Running"));
    stage.awaitIdle();
    stage.driver().close();
    cli.out("configure volumeLimitSeconds=1");
    stage.restartService();

    eventually(() -> assertThat(limit()).isEqualTo("Expired 1 of 0"));
    Stream.of("b", "c", "d").forEach(name -> queue(pod(name, 0, Workloads.mounting(name))));
    assertThat(cli.out("findings")).contains("VolumeLimitUnknown");
    cli.out("configure volumeLimitSeconds=3600");
    stage.restartService();
    assertThat(cli.out(REPORT + "8 --driver-version 1")).contains("1 of 2 attached (Recovering)");
    assertThat(Stream.of("b", "c").map(name -> field(name, "/spec/nodeName")))
        .containsExactly("node-a", "");

    stage.startDriver(Conduct.FAULTLESS);
    eventually(() -> assertThat(limit()).isEqualTo("Current 4 of 8"));
    assertThat(cluster.audit("/findings")).isEmpty();
  }

  private void anOldDriver() {
    cli.out("configure volumeReportSeconds=0");
    cli.out(REPORT + "26 --sequence 1 --driver-version v1.9.0");
    cli.out(REPORT + "24 --sequence 3 --driver-version v1.10.0");
    stage.restartService();
    assertThat(cli.run(REPORT + "26 --sequence 2 --driver-version v1.9.0").err())
        .contains("is not after 3");
    assertThat(cli.run(REPORT + "26 --sequence 4 --driver-version v1.9.0").err())
        .contains("older than v1.10.0");
    stage.restartService();

    assertThat(cli.out(REPORT + "25 --sequence 5 --driver-version v1.10.0"))
        .contains("0 of 24 attached; 25 waits for an operator");
    assertThat(cli.out("findings")).contains("DriverRollback");
    assertThat(cli.out("volume-limits accept --driver disk")).contains("changed 1 of 1 limit");
    assertThat(limit()).isEqualTo("Current 0 of 26");
    assertThat(stage.events("volumelimit."))
        .containsSubsequence("volumelimit.refused", "volumelimit.refused", "volumelimit.accepted");
  }

  private Reply queue(String pod) {
    return expect(202, cluster.send("POST", PODS + "?queue=true", pod));
  }

  private String field(String pod, String pointer) {
    return expect(200, cluster.get(PODS + "/" + pod)).json().at(pointer).asString("");
  }

  private String limit() {
    JsonNode limit = expect(200, cluster.get(LIMIT)).json();
    return limit.get("state").asString()
        + " "
        + limit.get("attached")
        + " of "
        + limit.get("limit");
  }
}
