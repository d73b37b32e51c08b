package dev.shareledger.e2e.cli;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli.Outcome;
import dev.shareledger.e2e.support.Manifests;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verbs that follow a share after its grant, with simulate-node as the driver. */
class ShareVerbsIT {
  private static final String GPU = " -n ml --class gpu --capacity memory=";

  private Cli cli;

  @BeforeEach
  void applyTwoNodes(@TempDir Path home) {
    cli = new Cli(home);
    apply(
        Manifests.fleet(Manifests.sharedGpu("gpu-0", "40Gi"))
            + Manifests.node("node-b")
            + Manifests.slice("node-b", 1, Manifests.sharedGpu("gpu-0", "80Gi")));
  }

  private void apply(String manifests) {
    cli.reading(manifests).out("apply -f -");
  }

  private void annotate(String setting) {
    apply(
        Manifests.GPU_CLASS.replace(
            "{name: gpu}", "{name: gpu, annotations: {shareledger.dev/" + setting + "}}"));
  }

  private String drive(String switches) {
    return cli.out(("simulate-node --all --lease 1h --until-idle " + switches).strip());
  }

  private List<String> claims() {
    return cli.rows("get claims -n ml --no-headers");
  }

  /** Starts a call that waits, and drives the nodes once this shows among the claims. */
  private Outcome waitFor(String line, String shown, String switches) {
    CompletableFuture<Outcome> outcome = cli.inTheBackground(line + " --timeout 1m");
    eventually(() -> assertThat(cli.out("describe claim a -n ml --stale")).contains(shown));
    assertThat(outcome).isNotDone();
    drive(switches);
    return outcome.join();
  }

  @Test
  void waitsEndWithTheDriversWord() {
    assertThat(waitFor("allocate a --wait-ready" + GPU + "10Gi", "Allocated", "").out())
        .startsWith("resourceclaim/a ready on node-a")
        .contains("Enforced");

    Outcome failed =
        waitFor("resize a -n ml --set gpu:memory=20Gi --wait", "resizing to", "--fail resizes");
    assertThat(failed.exitCode()).isEqualTo(3);
    assertThat(failed.err()).contains("has memory=10Gi. The resize failed");

    assertThat(cli.run("resize a -n ml --set gpu:memory=60Gi").err())
        .contains("NoFit", "migrate-claim");
    assertThat(
            waitFor("migrate-claim a -n ml --set gpu:memory=60Gi --wait", "Migrating to node-b", "")
                .out())
        .startsWith("resourceclaim/a migrated, and now allocated on node-b");
    assertThat(claims()).containsExactly("a Allocated true node-b gpu-0 memory=60Gi Enforced");

    assertThat(waitFor("release a -n ml --wait", "Releasing", "").out())
        .isEqualTo("resourceclaim/a released\n");
    assertThat(claims()).isEmpty();
  }

  @Test
  void aWaitSaysWhyItEndedBadly() {
    Outcome refused =
        waitFor("allocate a --wait-ready" + GPU + "10Gi", "Allocated", "--fail terminal");
    assertThat(refused.exitCode()).isEqualTo(3);
    assertThat(refused.err()).contains("resourceclaim/a: it has ended (Failed)", "told to fail");
    assertThat(cli.run("explain a -n ml").out()).startsWith("ml/a has ended (Failed)");
    assertThat(cli.rows("get claims -n ml --state Failed --no-headers"))
        .containsExactly("a Failed false node-a gpu-0 memory=10Gi Failed");

    Outcome late = cli.run("allocate a --wait-ready --timeout 0" + GPU + "10Gi");
    assertThat(late.exitCode()).isEqualTo(3);
    assertThat(late.err()).contains("timed out waiting for it to be ready");

    drive("");
    assertThat(
            waitFor("migrate-claim a -n ml --node node-b --wait", "Migrating", "--fail terminal")
                .err())
        .contains("the migration failed");
    cli.out("migrate-claim a -n ml --node node-b");
    assertThat(cli.out("migrate-claim a -n ml --abort"))
        .startsWith("resourceclaim/a is not migrating, and stays allocated on node-a");
  }

  @Test
  void anUnwatchedShareChangesAtOnceAndLookingWatchesNoNode() {
    assertThat(cli.out("allocate a --ttl 1h" + GPU + "10Gi"))
        .startsWith("resourceclaim/a allocated on node-a, until 2");
    assertThat(cli.out("resize a -n ml --set gpu:memory=30Gi --dry-run"))
        .startsWith("resourceclaim/a resized (dry run)");
    assertThat(cli.rows("get assignments --node node-a --no-headers"))
        .singleElement()
        .asString()
        .endsWith(" ml a gpu-0 memory=10Gi Allocated Enforce 1");
    assertThat(cli.rows("get nodes --no-headers"))
        .containsExactly("node-a Unwatched 1 -", "node-b Unwatched 0 -");
    assertThat(cli.out("resize a -n ml --set gpu:memory=20Gi --wait"))
        .startsWith("resourceclaim/a resized\n");
    assertThat(cli.json("renew a -n ml --ttl 2h").at("/status/ledger/ttlSeconds").asInt())
        .isEqualTo(7_200);
    assertThat(cli.run("resize a -n ml --set cpu:memory=1Gi").err())
        .contains("\"cpu\" is not a request");
    assertThat(cli.rows("get pools --pool node-a --no-headers"))
        .containsExactly("node-a gpu.example.com node-a 1 1 0 0 -");

    assertThat(cli.rows("fence node-a node-b"))
        .containsExactly("node/node-a fenced; 1 share freed", "node/node-b fenced; 0 shares freed");
    assertThat(cli.run("explain" + GPU + "1Gi").out())
        .contains("2  on a lost, fenced or drained node");
    assertThat(cli.rows("unfence node/node-a")).containsExactly("node/node-a unfenced");
  }

  @Test
  void anOperatorDrainsForcesAndHalts() {
    String id =
        cli.json("allocate b --node node-a" + GPU + "30Gi")
            .at("/status/ledger/shares/0/id")
            .asString();
    cli.out("allocate a --node node-a" + GPU + "10Gi");
    drive("");
    assertThat(cli.out("release b -n ml")).contains("releasing: it stays charged");
    assertThat(cli.run("explain --node node-a" + GPU + "30Gi").out())
        .contains("held by ml/b: memory=30Gi (Releasing)", "until a driver lets go");
    assertThat(cli.rows("force-release " + id + " --reason stuck"))
        .containsExactly("share/" + id + " released by force");
    assertThat(cli.out("force-release " + id + " --reason again")).contains("is not charged");
    assertThat(cli.out("describe share " + id)).contains("Released", "advisory", "Forced", "stuck");
    assertThat(cli.rows("get shares --state Enforced --no-headers"))
        .singleElement()
        .asString()
        .endsWith(" ml a node-a gpu-0 memory=10Gi Enforced");

    assertThat(waitFor("drain node-a --wait", "Drained", "").out())
        .isEqualTo("node/node-a drained\n");
    assertThat(cli.rows("describe node node-a"))
        .contains("State: Live,Drained", "Lease: 3600s", "Shares: 0");
    assertThat(cli.rows("undrain node-a node-b"))
        .containsExactly("node/node-a undrained", "node/node-b was not drained");

    assertThat(cli.rows("reclaiming halt")).containsExactly("reclaiming halted");
    assertThat(cli.out("reclaiming")).contains("halted since 2");
    cli.out("reclaiming resume");
    assertThat(cli.rows("reclaiming")).contains("Reclaiming: running", "Watched nodes: 2");
  }

  @Test
  void quotasAndTenancyAreShownAndExplained() {
    String key = "gpu.deviceclass.shareledger.dev/memory";
    apply(
        "{apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: ml}, spec: {hard: {"
            + key
            + ": 15Gi}}}");
    cli.out("allocate a" + GPU + "10Gi");
    assertThat(cli.rows("get quotas -A --no-headers"))
        .containsExactly("ml q " + key + "=10Gi/15Gi");
    assertThat(cli.rows("describe quota q -n ml")).contains(key + " 10Gi 15Gi");
    assertThat(cli.run("explain" + GPU + "6Gi").out())
        .contains("would pass a quota (QuotaExceeded)")
        .containsIgnoringWhitespaces("q " + key + " 15Gi 10Gi 6Gi");
    assertThat(cli.rows("delete quota q -n ml")).containsExactly("resourcequota/q deleted");

    annotate("tenancy: single");
    assertThat(cli.run("explain -n other --node node-a --class gpu --capacity memory=1Gi").out())
        .contains("kept to another tenant", "held by ml/a");
    annotate("namespaces: other");
    assertThat(cli.run("explain" + GPU + "1Gi").out())
        .contains("(NotAllowed)", "Namespace ml may not use");
    assertThat(cli.rows("configure sharing=canary"))
        .contains("sharing: canary", "leakSeconds: 300 (default)", "massLoss: 10% (default)");
  }

  @Test
  void evictionsArePreviewed() {
    cli.out("allocate a" + GPU + "10Gi");
    apply(Manifests.taintRule("repair", "node-a").replace("NoSchedule", "None"));
    assertThat(cli.rows("get evictions --rule repair --no-headers"))
        .singleElement()
        .asString()
        .startsWith("ml a node-a example.com/repair")
        .endsWith(" true");
    assertThat(cli.run("get evictions -n other").err()).isEqualTo("No evictions found.\n");
  }

  @Test
  void theSimulatorMeetsOrFailsBindingConditionsAndCanSetWrongLimits() {
    String gpu =
        Manifests.sharedGpu("gpu-0", "40Gi")
            .replace(
                "capacity:",
                "bindingConditions: [attached], bindingFailureConditions: [broken], capacity:");
    apply(Manifests.slice("node-a", 2, gpu));
    cli.out("allocate a --node node-a" + GPU + "10Gi");
    drive("--fail binding");
    assertThat(cli.rows("describe claim a -n ml --stale")).contains("Cause: BindingFailed");

    cli.out("allocate a --node node-a" + GPU + "10Gi");
    drive("--wrong-limits --delay 100ms");
    assertThat(cli.rows("describe claim a -n ml --stale"))
        .contains("Ready: true", "gpu on gpu-0: flagged Drift; its driver reports memory=20Gi");
  }

  @Test
  void theSimulatorSaysWhatItIsAndSpeaksOnlyForItsOwnNode() {
    cli.signIn("--role node --node node-a");
    assertThat(cli.run("simulate-node node-a --until-idle").err()).contains("enforces nothing");
    Outcome foreign = cli.run("simulate-node node-b");
    assertThat(foreign.exitCode()).isEqualTo(1);
    assertThat(foreign.err()).contains("node/node-b: ", "may report only for itself");
  }
}
