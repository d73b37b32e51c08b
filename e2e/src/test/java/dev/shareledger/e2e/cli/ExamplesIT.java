package dev.shareledger.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.simulate.SimulatedNode;
import dev.shareledger.e2e.cli.Cli.Outcome;
import dev.shareledger.e2e.support.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Every file in examples/ does what its comment says. */
class ExamplesIT {
  private Cli cli;

  @BeforeEach
  void applyTheFleet(@TempDir Path home) {
    cli = new Cli(home);
    assertThat(cli.rows("apply -f examples/fleet.yaml"))
        .hasSize(9)
        .allMatch(line -> line.endsWith(" created"));
  }

  @Test
  void noExampleIsLeftOutOfTheseTests() throws IOException {
    try (Stream<Path> tree = Files.walk(Cli.ROOT.resolve("examples"))) {
      assertThat(tree.filter(Files::isRegularFile).map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder(
              "fleet.yaml",
              "gpu-share.yaml",
              "gpu-and-nic.yaml",
              "two-gpus.yaml",
              "too-large.yaml",
              "partitionable-card.yaml",
              "prioritized-list.yaml",
              "taint-rule.yaml",
              "template.yaml",
              "class-with-reserve.yaml",
              "share-life.md",
              "node.yaml",
              "web.yaml",
              "rollout.yaml",
              "pod-resize.md",
              "small-node.yaml",
              "batch.yaml",
              "urgent.yaml",
              "nominations.md",
              // SnapshotIT loads this one.
              "cluster.yaml");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"share-life.md", "pod-resize.md", "nominations.md"})
  void eachStepOfAWalkthroughShowsWhatItsCommentSays(String page) throws IOException {
    List<String> steps =
        Files.readAllLines(Cli.ROOT.resolve("examples").resolve(page)).stream()
            .filter(line -> line.startsWith("./shareledger "))
            .toList();
    assertThat(steps).hasSizeGreaterThan(10);

    List<SimulatedNode> background = new ArrayList<>();
    try {
      for (String step : steps) {
        String[] parts = step.substring("./shareledger ".length()).split(" +# ");
        String line = parts[0] + (parts[0].contains(" --wait") ? " --timeout 1m" : "");
        Runnable run =
            () ->
                assertThat(String.join("\n", cli.rows(line)))
                    .as(step)
                    .contains(parts.length == 2 ? parts[1] : "");
        if (step.endsWith(" &")) {
          background.add(cli.simulate(line.split(" ")[1]));
        } else if (step.contains(" get ")) {
          Cluster.eventually(run::run);
        } else {
          run.run();
        }
      }
    } finally {
      background.forEach(SimulatedNode::close);
    }
  }

  @Test
  void aHalfOfACardKeepsTheWholeFromBeingGranted() {
    cli.out("apply -f examples/features/partitionable-card.yaml");

    assertThat(ask("half", "partition", "20Gi")).isEqualTo(201);
    assertThat(ask("whole", "partition", "40Gi")).isEqualTo(409);
    cli.out("release half -n ml");
    assertThat(ask("whole", "partition", "40Gi")).isEqualTo(201);
  }

  @Test
  void theThirdClaimOfAPrioritizedListGetsItsSecondChoice() {
    assertThat(
            Stream.generate(() -> cli.json("allocate -f examples/features/prioritized-list.yaml"))
                .limit(3)
                .map(claim -> claim.at("/status/ledger/shares/0/request").asString()))
        .containsExactly("gpu/large", "gpu/large", "gpu/small");
  }

  @Test
  void aTaintRuleSendsAShareToTheNextGpu() {
    cli.out("apply -f examples/features/taint-rule.yaml");

    JsonNode claim = cli.json("allocate -f examples/claims/gpu-share.yaml");
    assertThat(claim.at("/status/ledger/shares/0/device").asString()).isEqualTo("gpu-1");
  }

  @Test
  void aTemplateGivesItsLabelsAndParametersToAClaim() {
    cli.out("apply -f examples/features/template.yaml");

    JsonNode claim =
        Cluster.expect(
                201, cli.cluster().send("POST", "/namespaces/ml/claims?template=worker", null))
            .json();
    assertThat(claim.at("/metadata/labels/role").asString()).isEqualTo("worker");
    assertThat(claim.at("/status/allocation/devices/config/0/opaque/parameters"))
        .hasToString("{\"timeSlice\":\"long\"}");
  }

  @Test
  void aReserveIsKeptBackFromEveryClass() {
    cli.out("apply -f examples/features/class-with-reserve.yaml");

    assertThat(ask("all", "gpu", "80Gi")).isEqualTo(409);
    assertThat(ask("most", "gpu", "75Gi")).isEqualTo(201);
  }

  @Test
  void whatIsPrintedOfTheExamplesAppliesWithoutAChange() {
    Stream.of("partitionable-card", "taint-rule", "template", "class-with-reserve")
        .forEach(name -> cli.out("apply -f examples/features/" + name + ".yaml"));
    cli.out("allocate -f examples/features/template.yaml");

    for (String kind :
        List.of(
            "deviceclasses",
            "resourceslices",
            "devicetaintrules",
            "resourceclaimtemplates -n ml",
            "claims -n ml")) {
      String printed = cli.out("get " + kind + " -o yaml");
      assertThat(cli.reading(printed).rows("apply -f -"))
          .isNotEmpty()
          .allMatch(line -> line.endsWith(" unchanged"));
    }
  }

  private int ask(String name, String deviceClass, String memory) {
    String claim =
        """
        {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: %s}, spec: {devices:
          {requests: [{name: r, exactly: {deviceClassName: %s, capacity: {requests: {memory: %s}}}}]}}}
        """;
    return cli.cluster().allocate("ml", claim.formatted(name, deviceClass, memory)).status();
  }

  @Test
  void aShareIsRoundedUpAndFoundByItsIdAndItsTenant() {
    String id =
        cli.json("allocate -f examples/claims/gpu-share.yaml")
            .at("/status/ledger/shares/0/id")
            .asString();

    assertThat(cli.rows("get shares --no-headers"))
        .containsExactly(id + " ml notebook node-a gpu-0 memory=15Gi Allocated");
    assertThat(cli.rows("history --no-headers --share " + id))
        .singleElement()
        .asString()
        .contains("share.allocated", "ml/notebook", "memory=15Gi (asked memory=12Gi)");
    assertThat(cli.out("history --tenant ml")).contains(id);
    assertThat(cli.out("history --tenant research")).doesNotContain(id);
  }

  @Test
  void theGpuBesideTheNicIsChosen() {
    cli.out("allocate -f examples/claims/gpu-and-nic.yaml");

    assertThat(cli.rows("get claims -n ml --no-headers"))
        .containsExactly(
            "inference Allocated false node-a gpu-1,nic-0 memory=40Gi,bandwidth=25G Allocated,Allocated");
  }

  @Test
  void twoGpusAreHeldWhole() {
    cli.out("allocate -f examples/claims/two-gpus.yaml");

    assertThat(cli.rows("get claims -n research --no-headers"))
        .containsExactly(
            "training Allocated false node-b gpu-0,gpu-1 whole,whole Allocated,Allocated");
  }

  @Test
  void aClaimThatIsTooLargeIsRefusedOnRecord() {
    Outcome outcome = cli.run("allocate -f examples/claims/too-large.yaml");

    assertThat(outcome.exitCode()).isEqualTo(3);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).startsWith("refused: ").contains("NoFit", "20Gi").hasLineCount(1);
    assertThat(cli.out("history --type claim.refused")).contains("research/too-large");
  }

  @Test
  void theOtherClaimsFitTogetherAndEverythingCanBeRemovedAgain() {
    Outcome outcome = cli.run("allocate -f examples/claims -o name");

    assertThat(outcome.exitCode()).isEqualTo(3);
    assertThat(outcome.out().lines())
        .containsExactly(
            "resourceclaim/inference", "resourceclaim/notebook", "resourceclaim/training");

    cli.out("release -f examples/claims");
    assertThat(cli.rows("delete -f examples/fleet.yaml")).hasSize(9);
    assertThat(cli.run("capacity")).isEqualTo(new Outcome(0, "", "No devices found.\n"));
  }
}
