package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.recovery.Incidents.awaitAction;
import static dev.shareledger.e2e.recovery.Incidents.patiently;
import static dev.shareledger.e2e.recovery.Incidents.signed;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SigningKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Exports of the shared ledger go into another, which has none of its data and none of its secrets.
 */
class RestoreIT {
  private static TestLedger empty;

  @TempDir Path folder;
  private final Cluster source =
      Cluster.with(TestLedger.shared(), fleet(sharedGpu("gpu-0", "80Gi")));
  private final Cluster target = new Cluster(empty.admin(), source.name());
  private Reply granted;
  private Cli there;
  private Page page;

  @BeforeAll
  static void start() {
    empty = TestLedger.start(Map.of());
  }

  @AfterAll
  static void stop() {
    empty.close();
  }

  @BeforeEach
  void export() throws Exception {
    granted = expect(201, source.allocate("ml", claim("held", "50Gi"), "Idempotency-Key", "held"));
    expect(201, source.allocate("ml", claim("gone", "10Gi")));
    expect(200, source.release("ml", "gone"));
    new Cli(folder, TestLedger.shared(), source.name()).out("export --with-checkpoint", file(""));
    there = new Cli(folder, empty, source.name());
  }

  private String file(String suffix) {
    return folder.resolve("ledger.jsonl" + suffix).toString();
  }

  private Cli.Outcome restore(String export, String... more) {
    return there.run(
        "restore",
        Stream.concat(
                Stream.of(
                    "--export",
                    export,
                    "--checkpoint",
                    file(".checkpoint"),
                    "--key",
                    file(".keys")),
                Stream.of(more))
            .toArray(String[]::new));
  }

  @Test
  void theRunbookBringsBackTheLogTheStateTheViewsAndTheKeys() throws Exception {
    Cli cli = new Cli(folder, TestLedger.shared(), source.name());
    page = new Page("runbooks/restore.md", cli, folder);
    page.out("Keep an export");
    cli.environment().putAll(there.environment());

    assertThat(page.out("Restore it")).contains("Whole", "held");

    assertThat(page.unread()).isEmpty();
    assertThat(Incidents.log(empty, target))
        .startsWith(Incidents.log(TestLedger.shared(), source).toArray(String[]::new));
    assertThat(target.audit("/shares")).isEqualTo(source.audit("/shares"));
    expectProblem(409, "NoFit", target.allocate("ml", claim("twice", "50Gi")));
    Reply retry = target.allocate("ml", claim("held", "50Gi"), "Idempotency-Key", "held");
    assertThat(List.of(retry.text(), retry.header("Idempotent-Replayed")))
        .containsExactly(granted.text(), "true");
    assertThat(target.audit("/events?type=origin.changed").get(0).at("/data/cause").asString())
        .isEqualTo("Restored");
    assertThat(awaitAction(target, "Restore").get("reason").asString()).isEqualTo("new site");
    assertThat(signed(target).checkpoint().origin()).endsWith("~2");
    assertThat(target.query("/keys").text()).contains(source.query("/key").text().strip());
    assertThat(there.run("verify").exitCode()).isZero();
    long position = target.position();
    assertThat(restore(file("")).exitCode()).isZero();
    assertThat(target.position()).isEqualTo(position);
  }

  @Test
  void aReleaseOfSeveralClaimsGetsItsAnswerAgain() {
    expect(201, source.allocate("ml", Manifests.claims("10Gi", "a", "b", "c")));
    expect(202, source.ask("queue=true", claim("waits", "50Gi")));
    BiFunction<Cluster, String, Reply> release =
        (cluster, claims) ->
            expect(
                200,
                cluster.send(
                    "POST",
                    "/namespaces/ml/release",
                    "{claims: [" + claims + "]}",
                    "Idempotency-Key",
                    claims));
    String unwatched = "{name: waits},{name: a}";
    String watched = "{name: c},{name: b}";
    List<String> first = new ArrayList<>(List.of(release.apply(source, unwatched).text()));
    expect(200, source.heartbeat("node-a", 600));
    first.add(release.apply(source, watched).text());
    new Cli(folder, TestLedger.shared(), source.name()).out("export --with-checkpoint", file(""));

    assertThat(restore(file("")).exitCode()).isZero();

    assertThat(Stream.of(unwatched, watched).map(claims -> release.apply(target, claims).text()))
        .isEqualTo(first);
    assertThat(first.get(1)).contains("releasing");
  }

  @Test
  void aWaitInARestoredLogEndsWithoutARequest() {
    expect(202, source.ask("queue=true&waitSeconds=3", claim("brief", "50Gi")));
    new Cli(folder, TestLedger.shared(), source.name()).out("export --with-checkpoint", file(""));

    assertThat(restore(file("")).exitCode()).isZero();

    Cluster.eventually(
        () ->
            assertThat(Incidents.log(empty, target))
                .anyMatch(event -> event.contains("\"Expired\"")));
  }

  @Test
  void anExportThatIsNotTheSignedOneLeavesNothingBehind() throws Exception {
    List<String> lines = Files.readAllLines(Path.of(file("")));
    Map<String, Consumer<List<String>>> faults =
        Map.of(
            "event 5 that does not follow",
                all -> all.set(4, all.get(4).replace("\"admin\"", "\"other\"")),
            "does not hash", all -> all.set(6, all.get(6).replace("\"admin\"", "\"other\"")),
            "in the place of event 4", all -> Collections.swap(all, 4, 5),
            "has 6 events", all -> all.remove(6),
            "more than", all -> all.add(all.get(6)),
            "at line 3", all -> all.set(2, "{"));
    for (Map.Entry<String, Consumer<List<String>>> fault : faults.entrySet()) {
      List<String> changed = new ArrayList<>(lines);
      fault.getValue().accept(changed);
      Cli.Outcome outcome = restore(Files.write(Path.of(file(".bad")), changed).toString());
      assertThat(outcome.exitCode()).isEqualTo(1);
      assertThat(outcome.err()).contains(fault.getKey());
    }
    assertThat(restore(file(""), "--cluster", "another").err()).contains("only under that name");
    assertThat(restore(file(""), "--dry-run").out()).contains("7 events accepted (dry run)");
    String stranger =
        SigningKey.of("a stranger").verifier(signed(source).checkpoint().origin()).toString();
    String note =
        Base64.getEncoder().encodeToString(Files.readAllBytes(Path.of(file(".checkpoint"))));
    expectProblem(
        422,
        "Invalid",
        target.send(
            "POST",
            "/restore",
            String.join("\n", lines),
            "Ledger-Checkpoint",
            note,
            "Ledger-Key",
            stranger));

    expectProblem(404, "ClusterNotFound", target.get("/recovery"));
    expect(201, patiently(() -> target.send("PUT", "", null)));
    assertThat(restore(file("")).err()).contains("AlreadyExists");
  }

  @Test
  void aRestoreThatBrokeOffTakesNoCommandsAndGoesOnFromAnyCopyOfTheFile() throws Exception {
    String nodes =
        IntStream.range(0, 2_100)
            .mapToObj(i -> Manifests.node("n" + i))
            .collect(Collectors.joining());
    expect(200, source.apply(nodes));
    expect(201, source.allocate("ml", claim("last", "30Gi")));
    new Cli(folder, TestLedger.shared(), source.name()).out("export --with-checkpoint", file(""));
    JdbcClient owner = JdbcClient.create(empty.database().asOwner());
    owner
        .sql(
            "alter table ledger.events add constraint full_disk check (position <> 2107) not valid")
        .update();
    try {
      assertThat(restore(file("")).exitCode()).isEqualTo(1);
      assertThat(Incidents.awaitState(target, "TailLost").get("size").asLong()).isEqualTo(2_107);
      expectProblem(503, "TailLost", target.allocate("ml", claim("twice", "30Gi")));
    } finally {
      owner.sql("alter table ledger.events drop constraint full_disk").update();
    }

    owner
        .sql("alter table ledger.snapshots add constraint full_disk check (size < 0) not valid")
        .update();
    try {
      assertThat(restore(file("")).exitCode()).isEqualTo(1);
      assertThat(Incidents.awaitState(target, "TailLost").get("size").asLong()).isEqualTo(2_109);
    } finally {
      owner.sql("alter table ledger.snapshots drop constraint full_disk").update();
    }

    Files.writeString(
        Path.of(file(".saved")),
        Files.readString(Path.of(file(""))).strip().replace("\n", "\r\n"),
        UTF_16);
    assertThat(restore(file(".saved")).out()).contains("Whole");

    expectProblem(409, "NoFit", patiently(() -> target.allocate("ml", claim("twice", "30Gi"))));
    assertThat(there.run("verify").exitCode()).isZero();
  }
}
