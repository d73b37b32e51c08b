package dev.shareledger.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
              "too-large.yaml");
    }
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
        .containsExactly("inference Allocated node-a gpu-1,nic-0 memory=40Gi,bandwidth=25G");
  }

  @Test
  void twoGpusAreHeldWhole() {
    cli.out("allocate -f examples/claims/two-gpus.yaml");

    assertThat(cli.rows("get claims -n research --no-headers"))
        .containsExactly("training Allocated node-b gpu-0,gpu-1 whole,whole");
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
