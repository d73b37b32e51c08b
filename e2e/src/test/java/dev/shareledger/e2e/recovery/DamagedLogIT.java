package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.recovery.Incidents.patiently;
import static dev.shareledger.e2e.recovery.Incidents.signed;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Installed;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.TreeHead;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A superuser edits the log under a running writer. */
class DamagedLogIT {
  private final TestLedger ledger = TestLedger.shared();
  private final Cluster cluster = Cluster.with(ledger, fleet(sharedGpu("gpu-0", "80Gi")));
  private final Tables tables = Tables.of(ledger.database(), cluster);

  @BeforeEach
  void allocate() {
    expect(201, cluster.allocate("ml", claim("a", "10Gi")));
    expect(201, cluster.allocate("ml", claim("b", "10Gi")));
    signed(cluster);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update ledger.events set body = convert_to(replace(convert_from(body, 'UTF8'), '10Gi', '1Gi'), 'UTF8') where position = 4 and",
        "delete from ledger.events where position = 4 and",
        "update ledger.events e set (body, hashes) = (select body, hashes from ledger.events where cluster_id = e.cluster_id and position = 9 - e.position) where position in (4, 5) and"
      })
  void theWriterNeverSignsOverAnEdit(String edit) {
    TreeHead written = TreeHead.EMPTY;
    for (byte[] event : tables.eventsFrom(0)) {
      written = written.append(event).head();
    }
    tables.change(edit + " cluster_id = :cluster");

    expect(201, cluster.allocate("ml", claim("c", "10Gi")));
    SignedCheckpoint next = signed(cluster);
    assertThat(next.checkpoint().root())
        .isEqualTo(written.append(tables.eventsFrom(6).get(0)).head().root());

    tables.revokeLease();
    eventually(() -> expectProblem(503, "LogDamaged", cluster.allocate("ml", claim("d", "10Gi"))));
    assertThat(cluster.query("/checkpoint").text()).isEqualTo(next.toString());
  }

  @Test
  void aHeadThatIsPutBackWithItsMacIsOvertakenAgain() {
    tables
        .sql()
        .sql(
            "create table if not exists public.old_heads as select * from ledger.clusters with no data")
        .update();
    tables.change("insert into public.old_heads select * from ledger.clusters where id = :cluster");
    expect(201, cluster.allocate("ml", claim("c", "60Gi")));
    signed(cluster);
    List<String> log = Incidents.log(ledger, cluster);

    tables.change(
        """
        with e as (delete from ledger.events where cluster_id = :cluster and position = 6)
        update ledger.clusters c set (size, tree, mac) = (o.size, o.tree, o.mac) from public.old_heads o where o.id = c.id and c.id = :cluster
        """);

    expectProblem(409, "NoFit", patiently(() -> cluster.allocate("ml", claim("twice", "60Gi"))));
    assertThat(Incidents.log(ledger, cluster)).startsWith(log.toArray(String[]::new));
  }

  @Test
  void theRunbookFindsAndMendsAnEventThatWillNotReplay(@TempDir Path folder) throws Exception {
    Installed.program("psql");
    Cli cli = new Cli(folder, ledger, cluster.name());
    cli.environment().putAll(ledger.database().ownerVariables());
    cli.environment().put("position", "4");
    cli.out("export", folder.resolve("ledger.jsonl").toString());
    Page page = new Page("runbooks/bad-event.md", cli, folder);
    tables.editEvent(4, "share.allocated", "share.mangled");
    tables.revokeLease();
    eventually(() -> expectProblem(503, "LogDamaged", cluster.get("")));

    Cli.Outcome found = page.run("Find it");
    assertThat(found.out() + found.err()).contains("cannot read event 4");
    page.out("Put a row back");

    assertThat(page.out("Check it")).containsPattern("ml +a ");
    assertThat(page.unread()).isEmpty();
  }
}
