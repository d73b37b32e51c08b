package dev.shareledger.e2e.drills;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.simulate.Conduct;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Things go wrong under a simulated driver, and the service restarts twice in the middle of each.
 * The drills run side by side, so that the same two restarts serve them all.
 */
class DrillsIT {
  static final Conduct STUCK = Conduct.slow(Duration.ofDays(1));

  @TestFactory
  Stream<DynamicTest> drills(@TempDir Path home) {
    Map<String, Consumer<Stage>> drills =
        new TreeMap<>(
            Map.of(
                "a driver restarts", DrillsIT::aDriverRestarts,
                "a driver refuses a share", DrillsIT::aDriverRefusesAShare,
                "a node is lost, then returns", DrillsIT::aNodeIsLostAndReturns,
                "a node is lost, then fenced twice", DrillsIT::aNodeIsLostAndFencedTwice,
                "the minimum rises under live shares", DrillsIT::theMinimumRises,
                "a resize fails and rolls back", DrillsIT::aResizeFails));
    drills.putAll(PodDrills.ALL);
    drills.putAll(HintDrills.ALL);
    TestLedger ledger = TestLedger.start(Map.of());
    Phaser restarts =
        new Phaser(drills.size()) {
          @Override
          protected boolean onAdvance(int phase, int waiting) {
            if (waiting > 0) {
              ledger.restart();
            }
            return waiting == 0;
          }
        };
    List<DynamicTest> tests = new ArrayList<>();
    drills.forEach(
        (name, drill) -> {
          CompletableFuture<Void> run =
              CompletableFuture.runAsync(
                  () -> {
                    try {
                      new Stage(ledger, home, restarts).play(drill);
                    } finally {
                      restarts.arriveAndDeregister();
                    }
                  },
                  task -> new Thread(task, name).start());
          tests.add(DynamicTest.dynamicTest(name, () -> run.get(4, TimeUnit.MINUTES)));
        });
    return tests.stream()
        .onClose(
            () -> {
              restarts.forceTermination();
              ledger.close();
            });
  }

  private static void aDriverRestarts(Stage stage) {
    String kept = stage.allocateAndEnforce("kept", "10Gi");
    String released = stage.allocateAndEnforce("released", "10Gi");
    String forced = stage.allocateAndEnforce("forced", "5Gi");
    String grown = stage.allocateAndEnforce("grown", "5Gi");
    stage.awaitIdle();
    stage.driver().close();
    assertThat(stage.cli.out("release released -n ml")).contains("releasing");
    stage.cli.out("force-release " + forced + " --reason drill");
    stage.cli.out("resize grown -n ml --set gpu:memory=10Gi");
    String added = stage.allocate("added", "5Gi");

    stage.restartService();
    assertThat(stage.held())
        .isEqualTo(Map.of(kept, "10Gi", released, "10Gi", forced, "5Gi", grown, "5Gi"));
    assertThat(stage.share("released", "/state")).isEqualTo("Releasing");
    assertThat(stage.claim("added").path("ready").asBoolean()).isFalse();
    assertThat(stage.free()).isEqualTo("5Gi");

    stage.startDriver(Conduct.FAULTLESS);
    stage.awaitIdle();
    assertThat(stage.held()).isEqualTo(Map.of(kept, "10Gi", grown, "10Gi", added, "5Gi"));
    assertThat(stage.claim("added").path("ready").asBoolean()).isTrue();
    assertThat(stage.share("grown", "/granted/memory")).isEqualTo("10Gi");
    assertThat(stage.free()).isEqualTo("15Gi");

    // With nothing missed, a new driver repeats every report and none is recorded.
    long position = stage.cluster.position();
    stage.driver().close();
    stage.restartService();
    stage.startDriver(Conduct.FAULTLESS);
    stage.awaitIdle();
    assertThat(stage.cluster.position()).isEqualTo(position);
    assertThat(stage.events("share.enforced")).hasSize(5);
  }

  private static void aDriverRefusesAShare(Stage stage) {
    stage.driver().behave(STUCK);
    stage.allocate("refused", "40Gi");
    stage.restartService();
    assertThat(stage.share("refused", "/state")).isEqualTo("Allocated");
    assertThat(stage.free()).isEqualTo("0");

    stage.driver().behave(Conduct.failing(Conduct.Mode.TERMINAL));
    stage.awaitShare("refused", "Failed");
    assertThat(stage.claim("refused").path("detail").asString()).contains("was told to fail");
    assertThat(stage.held()).isEmpty();
    assertThat(stage.free()).isEqualTo("40Gi");

    // So many that no slow machine uses them up before the driver is stopped.
    expect(
        200,
        stage.cluster.apply(
            Manifests.GPU_CLASS.replace(
                "{name: gpu}", "{name: gpu, annotations: {shareledger.dev/max-attempts: '10'}}")));
    stage.driver().behave(Conduct.failing(Conduct.Mode.RETRYABLE));
    String retried = stage.allocate("retried", "10Gi");
    eventually(() -> assertThat(stage.share("retried", "/message")).contains("was told to fail"));
    stage.driver().close();
    stage.restartService();
    assertThat(stage.claim("refused").path("cause").asString()).isEqualTo("Failed");
    assertThat(stage.free()).isEqualTo("30Gi");

    stage.startDriver(Conduct.FAULTLESS);
    stage.awaitShare("retried", "Enforced");
    assertThat(stage.held()).isEqualTo(Map.of(retried, "10Gi"));
    assertThat(stage.events("share.")).endsWith("share.failed", "share.retried", "share.enforced");
  }

  private static void aNodeIsLostAndReturns(Stage stage) {
    String kept = stage.allocateAndEnforce("kept", "10Gi");
    stage.allocateAndEnforce("released", "20Gi");
    stage.loseNode();
    assertThat(stage.cli.out("release released -n ml")).contains("releasing");

    stage.restartService();
    assertThat(stage.node().path("state").asString()).isEqualTo("Lost");
    assertThat(stage.node().path("shares").asInt()).isEqualTo(2);
    assertThat(List.of(stage.share("kept", "/state"), stage.share("released", "/state")))
        .containsOnly("Unknown");
    assertClosed(stage);

    stage.driver().silence(false);
    stage.awaitIdle();
    assertThat(stage.claim("kept").path("ready").asBoolean()).isTrue();
    assertThat(stage.held()).isEqualTo(Map.of(kept, "10Gi"));
    assertThat(stage.free()).isEqualTo("30Gi");

    // The same driver sits out an outage of the ledger, which loses no node.
    stage.restartService();
    stage.allocateAndEnforce("later", "30Gi");
    assertThat(stage.events("node."))
        .filteredOn(type -> !type.equals("node.watched"))
        .endsWith("node.lost", "node.returned")
        .containsOnlyOnce("node.lost");
  }

  private static void aNodeIsLostAndFencedTwice(Stage stage) {
    String first = stage.allocateAndEnforce("first", "40Gi");
    stage.loseNode();
    assertThat(stage.cli.rows("fence node-a")).containsExactly("node/node-a fenced; 1 share freed");
    long firstFence = stage.node().path("cleanAfter").asLong();

    stage.restartService();
    long position = stage.cluster.position();
    assertThat(stage.cli.rows("fence node-a")).containsExactly("node/node-a was fenced already");
    assertThat(stage.cluster.position()).isEqualTo(position);
    assertThat(stage.claim("first").path("cause").asString()).isEqualTo("Fenced");
    assertThat(stage.cli.run("unfence node-a").err()).contains("StillFenced");
    assertThat(stage.held()).containsOnlyKeys(first);
    assertClosed(stage);

    stage.driver().silence(false);
    stage.awaitNode("Live");
    assertThat(stage.held()).isEmpty();
    assertThat(stage.free()).isEqualTo("40Gi");

    stage.allocateAndEnforce("second", "40Gi");
    stage.loseNode();
    stage.cli.out("fence node-a");
    stage.restartService();
    assertThat(stage.heartbeat("{\"cleanAfter\": " + firstFence + "}").path("state").asString())
        .as("after a late confirmation of the first fence")
        .isEqualTo("Fenced");

    stage.driver().silence(false);
    stage.awaitNode("Live");
    assertThat(stage.held()).isEmpty();
    assertThat(stage.events("share.released")).hasSize(2);
    assertThat(stage.events("node.fenced")).hasSize(2);
  }

  private static void theMinimumRises(Stage stage) {
    String grown = stage.allocateAndEnforce("grown", "5Gi");
    String small = stage.allocateAndEnforce("small", "5Gi");
    String policy = stage.share("small", "/policyVersion");
    String gpu =
        Manifests.steppedGpu("gpu-0", "40Gi", "5Gi")
            .replace("default: 5Gi", "default: 10Gi")
            .replace("min: 5Gi", "min: 10Gi");
    expect(200, stage.cluster.apply(Manifests.slice("node-a", 2, gpu)));

    stage.restartService();
    assertThat(stage.free()).isEqualTo("30Gi");
    String added = stage.allocateAndEnforce("added", "5Gi");
    assertThat(stage.held()).isEqualTo(Map.of(grown, "5Gi", small, "5Gi", added, "10Gi"));
    assertThat(stage.share("small", "/policyVersion"))
        .isEqualTo(policy)
        .isNotEqualTo(stage.share("added", "/policyVersion"));

    stage.driver().behave(STUCK);
    stage.cli.out("resize grown -n ml --set gpu:memory=6Gi");
    stage.cli.out("release small -n ml");
    stage.restartService();
    assertThat(stage.free()).isEqualTo("15Gi");

    // Only the 5Gi that were granted come back, and not the new minimum.
    stage.driver().behave(Conduct.FAULTLESS);
    eventually(() -> assertThat(stage.free()).isEqualTo("20Gi"));
    eventually(() -> assertThat(stage.held()).isEqualTo(Map.of(grown, "10Gi", added, "10Gi")));
  }

  private static void aResizeFails(Stage stage) {
    String id = stage.allocateAndEnforce("train", "10Gi");
    stage.driver().behave(STUCK);
    assertThat(stage.cli.out("resize train -n ml --set gpu:memory=30Gi"))
        .startsWith("resourceclaim/train resizing");

    stage.restartService();
    assertThat(stage.share("train", "/resize/granted/memory")).isEqualTo("30Gi");
    assertThat(stage.free()).isEqualTo("10Gi");

    stage.driver().behave(Conduct.failing(Conduct.Mode.RESIZES));
    eventually(() -> assertThat(stage.share("train", "/message")).startsWith("The resize failed"));
    stage.restartService();
    assertThat(stage.share("train", "/granted/memory")).isEqualTo("10Gi");
    assertThat(stage.claim("train").path("ready").asBoolean()).isTrue();
    assertThat(stage.held()).isEqualTo(Map.of(id, "10Gi"));
    assertThat(stage.free()).isEqualTo("30Gi");

    stage.driver().behave(Conduct.FAULTLESS);
    stage.cli.out("resize train -n ml --set gpu:memory=30Gi --wait --timeout 1m");
    assertThat(stage.held()).isEqualTo(Map.of(id, "30Gi"));
    assertThat(stage.events("share.re"))
        .containsExactly("share.resizing", "share.reverted", "share.resizing", "share.resized");
  }

  private static void assertClosed(Stage stage) {
    Reply refused = expect(409, stage.cluster.allocate("ml", Manifests.claim("new", "5Gi")));
    assertThat(refused.json().at("/refusal/rule").asString()).isEqualTo("lost");
  }
}
