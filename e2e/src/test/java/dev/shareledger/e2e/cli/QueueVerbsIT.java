package dev.shareledger.e2e.cli;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Manifests.claims;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.taintRule;
import static dev.shareledger.e2e.support.Manifests.template;
import static dev.shareledger.e2e.support.Manifests.wholeGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verbs for waiting claims, several claims, templates, taint rules and settings. */
class QueueVerbsIT {
  private static final String ALL = " -n ml --class gpu --capacity memory=40Gi";

  private Cli cli;

  @BeforeEach
  void applyTheFleet(@TempDir Path home) {
    cli = new Cli(home);
    cli.reading(fleet(sharedGpu("gpu-0", "40Gi"))).out("apply -f -");
  }

  private CompletableFuture<Outcome> waitInTheBackground(String name) {
    CompletableFuture<Outcome> outcome = cli.inTheBackground("allocate --wait " + name + ALL);
    eventually(() -> assertThat(cli.cluster().claims("Waiting")).contains(name));
    return outcome;
  }

  @Test
  void aQueuedClaimIsListedDescribedAndWithdrawn() {
    cli.out("allocate holder" + ALL);
    cli.out("allocate first --queue --priority 9" + ALL);

    assertThat(cli.out("allocate second --priority -2 --max-wait 1h" + ALL))
        .startsWith("resourceclaim/second waiting behind 1 claim, at priority -2, until 2");
    assertThat(cli.rows("get claims -n ml --state Waiting --no-headers"))
        .containsExactly("first Waiting - - - - -", "second Waiting - - - - -");
    assertThat(cli.rows("describe claim second -n ml"))
        .contains(
            "State: Waiting", "Claims ahead: 1", "Why it waits:", "held by ml/holder: memory=40Gi");
    assertThat(cli.rows("release first -n ml")).containsExactly("resourceclaim/first withdrawn");
    assertThat(cli.rows("delete claim second -n ml"))
        .containsExactly("resourceclaim/second withdrawn");
  }

  @Test
  void aWaitReturnsWithTheGrantOrSaysHowItEnded() {
    cli.out("allocate holder" + ALL);
    CompletableFuture<Outcome> granted = waitInTheBackground("granted");
    CompletableFuture<Outcome> withdrawn = waitInTheBackground("withdrawn");

    cli.out("release withdrawn holder -n ml");
    Outcome expired = cli.run("allocate expired --wait --max-wait 1s" + ALL);

    assertThat(List.of(granted.join(), withdrawn.join(), expired))
        .map(Outcome::exitCode)
        .containsExactly(0, 3, 3);
    assertThat(granted.join().out()).startsWith("resourceclaim/granted allocated on node-a\n");
    assertThat(withdrawn.join().err()).contains("resourceclaim/withdrawn: it was withdrawn");
    assertThat(expired.err()).contains("resourceclaim/expired: its wait expired at");
  }

  @Test
  void aFilesClaimsAreAllOrNoneOnlyIfThatIsAskedFor() {
    cli.reading(claims("30Gi", "a", "b"));

    assertThat(cli.run("allocate -f - --together").exitCode()).isEqualTo(3);
    assertThat(cli.cluster().claims("Allocated")).isEmpty();
    assertThat(cli.run("allocate -f -").exitCode()).isEqualTo(3);
    assertThat(cli.cluster().claims("Allocated")).containsExactly("a");
    assertThat(cli.reading(claims("5Gi", "c", "d")).rows("allocate -f - --same-node -o name"))
        .containsExactly("resourceclaim/c", "resourceclaim/d");
  }

  @Test
  void aFaultAmongSeveralClaimsIsLocated() {
    Outcome outcome =
        cli.reading(claims("1Gi", "a") + claims("10GB", "b")).run("allocate -f - --together");

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("stdin:11", "10GB");
  }

  @Test
  void aTemplateIsAppliedListedUsedAndDeleted() {
    cli.signIn("--role platform -n ml");
    cli.reading(template("small", "1Gi"));

    assertThat(cli.rows("apply -f - -n ml")).containsExactly("resourceclaimtemplate/small created");
    assertThat(cli.rows("get templates -A --no-headers")).containsExactly("ml small gpu");
    assertThat(cli.rows("describe template small -n ml")).contains("deviceClassName: gpu");
    assertThat(cli.rows("allocate mine --template small -n ml"))
        .startsWith("resourceclaim/mine allocated on node-a");
    assertThat(cli.out("allocate -f - -n ml -o name")).startsWith("resourceclaim/small-");
    assertThat(cli.rows("delete -f - -n ml"))
        .containsExactly("resourceclaimtemplate/small deleted");
  }

  @Test
  void taintRulesAndSlicesWithoutANodeAreListed() {
    String everywhere =
        slice("fabric", 1, wholeGpu("gpu-0", "1Gi")).replace("nodeName: fabric", "allNodes: true");
    cli.reading(taintRule("repair", "node-a") + everywhere).out("apply -f -");

    assertThat(cli.rows("get taintrules --no-headers"))
        .containsExactly("repair pool=node-a example.com/repair:NoSchedule");
    assertThat(cli.rows("get slice fabric --no-headers"))
        .containsExactly("fabric <all> gpu.example.com fabric 1");
    assertThat(cli.rows("delete taintrule/repair"))
        .containsExactly("devicetaintrule/repair deleted");
  }

  @Test
  void oneSettingChangesAndTheOthersStay() {
    assertThat(cli.rows("configure"))
        .contains("nodeChoice: first (default)", "queueOvertakes: 4 (default)");
    cli.out("configure nodeChoice=pack");

    assertThat(cli.rows("configure queueOvertakes=0"))
        .contains("nodeChoice: pack", "queueOvertakes: 0");
    assertThat(cli.run("configure nodeChoice=best").err()).contains("first, pack or spread");
    assertThat(cli.rows("configure nodeChoice-"))
        .contains("nodeChoice: first (default)", "queueOvertakes: 0");
    assertThat(cli.rows("describe cluster " + cli.cluster().name())).contains("queueOvertakes: 0");
  }
}
