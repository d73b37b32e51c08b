package dev.shareledger.e2e.cli;

import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.namespace;
import static dev.shareledger.e2e.support.Manifests.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code explain} on the example fleet, with the example's share allocated. */
class ExplainIT {
  private static final String TOO_LARGE = "explain -f examples/claims/too-large.yaml";

  private Cli cli;

  @BeforeEach
  void applyTheFleet(@TempDir Path home) {
    cli = new Cli(home);
    cli.out("apply -f examples/fleet.yaml");
    cli.out("allocate -f examples/claims/gpu-share.yaml");
  }

  @Test
  void aRefusalIsPrintedAsTheManualShowsItAndIsNotRecorded() throws IOException {
    long position = cli.cluster().position();

    Outcome outcome = cli.run(TOO_LARGE);

    assertThat(outcome.exitCode()).isEqualTo(3);
    assertThat(outcome.out()).contains("held by ml/notebook: memory=15Gi");
    assertThat(Files.readString(Cli.ROOT.resolve("docs/cli.md")))
        .contains(TOO_LARGE + "\n" + outcome.out() + "```");
    assertThat(cli.cluster().position()).isEqualTo(position);
  }

  @Test
  void aTenantIsToldOfAnotherHolderButNotWhoItIs() {
    cli.signIn("--role platform -n research");

    assertThat(cli.run(TOO_LARGE).out())
        .contains("held by 1 claim that this token may not read")
        .doesNotContain("notebook");
  }

  @Test
  void aClaimThatFitsIsShownWithItsCharges() {
    assertThat(cli.rows("explain --class gpu --capacity memory=66Gi"))
        .containsExactly(
            "The claim would be allocated on node-a.",
            "REQUEST DRIVER POOL DEVICE REQUESTED CHARGED",
            "gpu gpu.example.com node-a gpu-1 memory=66Gi memory=70Gi");
    assertThat(cli.out("explain -f examples/claims/two-gpus.yaml"))
        .contains("the whole device (memory=24Gi)");
    JsonNode verdict = cli.json("explain -f examples/claims/gpu-and-nic.yaml");
    assertThat(verdict.get("fits").asBoolean()).isTrue();
    assertThat(verdict.at("/claims/0/status/ledger/shares")).hasSize(2);
  }

  @Test
  void aFilesClaimsAndTemplatesAreExplainedAloneOrTogetherAndOtherKindsPassedOver() {
    cli.reading(namespace("ml") + claims("70Gi", "a") + template("t", "70Gi"));

    Outcome alone = cli.run("explain -f - -n ml");
    Outcome together = cli.run("explain -f - -n ml --together");

    assertThat(List.of(alone.exitCode(), together.exitCode())).containsExactly(0, 3);
    assertThat(alone.out())
        .contains("ml/a would be allocated", "A claim from template ml/t would be allocated");
    assertThat(alone.err()).contains("skipped Namespace ml", "--together");
    assertThat(together.out()).startsWith("The 2 claims of ml do not fit together (NoFit).");
  }

  @Test
  void aNameAloneExplainsAClaimInAnyState() {
    cli.reading(claims("5Gi", "pending")).out("apply -f - -n ml");
    cli.out("allocate waiting -n ml --class gpu --capacity memory=100Gi --queue");

    assertThat(cli.out("explain notebook -n ml"))
        .startsWith("ml/notebook is already allocated on node-a.");
    assertThat(cli.out("explain pending -n ml"))
        .startsWith("ml/pending would be allocated on node-a.");
    assertThat(cli.run("explain waiting -n ml").out())
        .startsWith("ml/waiting is waiting, first in the queue.")
        .contains("20Gi short");
    assertThat(cli.run("explain waiting -n ml --node node-b").exitCode()).isOne();
    assertThat(cli.run("explain absent -n ml").exitCode()).isOne();
    assertThat(cli.cluster().claims("Pending")).containsExactly("pending");
  }
}
