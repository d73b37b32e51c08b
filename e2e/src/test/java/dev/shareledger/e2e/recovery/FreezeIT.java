package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreezeIT {
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));

  @Test
  void theRunbookStopsOneTenantAndNothingElse(@TempDir Path folder) throws Exception {
    Reply held = expect(201, cluster.allocate("ml", claim("held", "10Gi")));
    Page page = new Page("runbooks/freeze.md", new Cli(folder, ledger, cluster.name()), folder);

    assertThat(page.out("Freeze")).contains("namespace/ml frozen", "SINCE");

    expectProblem(409, "Frozen", cluster.allocate("ml", claim("new", "10Gi")));
    assertThat(expect(200, cluster.allocate("ml", claim("held", "10Gi"))).text())
        .isEqualTo(held.text());
    expect(200, cluster.release("ml", "held"));
    expect(201, cluster.allocate("research", claim("new", "10Gi")));
    assertThat(page.out("Thaw")).contains("namespace/ml thawed", "grants.frozen", "grants.thawed");
    expect(201, cluster.allocate("ml", claim("new", "10Gi")));
    assertThat(column(cluster.audit("/events?tenant=ml&type=grants.frozen"), "/reference"))
        .containsExactly("INC-7");
    assertThat(page.unread()).isEmpty();
  }

  @Test
  void aTenantsFreezeOutlastsTheClustersAndALoad() {
    expect(200, cluster.send("PUT", "/namespaces/ml/freeze", null));
    long position = expect(200, cluster.send("PUT", "/freeze", null)).position();
    assertThat(expect(200, cluster.send("PUT", "/freeze", null)).position()).isEqualTo(position);
    assertThat(column(cluster.list("/freezes?limit=1"), "/namespace")).containsExactly("", "ml");
    Tables.of(ledger.database(), cluster).revokeLease();

    expectProblem(
        409, "Frozen", Incidents.patiently(() -> cluster.allocate("research", claim("a", "1Gi"))));
    expect(200, cluster.apply(node("node-b")));
    expect(200, cluster.send("DELETE", "/freeze?dryRun=true", null));
    expectProblem(409, "Frozen", cluster.allocate("research", claim("a", "1Gi")));
    expect(200, cluster.send("DELETE", "/freeze", null, "If-Match", "\"" + position + "\""));
    expect(201, cluster.allocate("research", claim("a", "1Gi")));
    expectProblem(409, "Frozen", cluster.allocate("ml", claim("a", "1Gi")));
  }

  @Test
  void aTenantSeesNoOtherTenantsFreeze() {
    Stream.of("", "/namespaces/ml", "/namespaces/secret")
        .forEach(scope -> expect(200, cluster.send("PUT", scope + "/freeze", null)));
    String token =
        ledger
            .tokens()
            .mint("ml", List.of("platform"), List.of(), List.of("ml"), null, Duration.ofHours(1));

    assertThat(
            column(
                new Cluster(ledger.as(token), cluster.name()).list("/freezes?limit=1"),
                "/namespace"))
        .containsExactly("", "ml");
  }

  @Test
  void noGrantFollowsAFreezeThatRacesWithIt() {
    Together.run(
        40,
        i ->
            i == 20
                ? cluster.send("PUT", "/freeze", null)
                : cluster.allocate("t" + i % 4, claim("c" + i, "1Gi")));

    assertThat(
            String.join(" ", column(cluster.audit("/events"), "/type"))
                .replaceAll("dev.shareledger.|.v1", ""))
        .matches(".*resourceslice.applied( share.allocated)* grants.frozen( claim.refused)*");
  }
}
