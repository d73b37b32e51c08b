package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.recovery.Incidents.awaitAction;
import static dev.shareledger.e2e.recovery.Incidents.signed;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One ledger's signing key is rotated and then lost, and in the end so is its ledger key. */
class KeysIT {
  private static final String KEY = "shareledger.ledger.signing-key";
  private static final String PREVIOUS = "shareledger.ledger.previous-signing-keys";

  @Test
  void oldCheckpointsStayVerifiable(@TempDir Path folder) throws Exception {
    try (TestLedger ledger = TestLedger.start(Map.of(KEY, "a".repeat(32)))) {
      Cluster cluster = Cluster.with(ledger, node("node-a"));
      Cli auditor = new Cli(folder, ledger, cluster.name());
      List<SignedCheckpoint> notes = new ArrayList<>(List.of(signed(cluster)));
      auditor.out("verify");

      ledger.restart(Map.of(KEY, "b".repeat(32), PREVIOUS, "a".repeat(32)));
      assertThat(awaitAction(cluster, "RotateKey").at("/data/details/key").asString())
          .isEqualTo(cluster.query("/key").text().strip());
      notes.add(signed(cluster));
      assertThat(notes.get(1).keyIds()).hasSize(2).endsWith(notes.get(0).keyIds().get(0));
      auditor.out("verify");

      ledger.restart(Map.of(KEY, "c".repeat(32), PREVIOUS, ""));
      eventually(() -> assertThat(cluster.audit("/events?type=operator.acted")).hasSize(2));
      notes.add(signed(cluster));
      assertThat(auditor.run("verify").exitCode()).isNotZero();
      Page page = new Page("runbooks/lost-key.md", auditor, folder);
      assertThat(page.out("Announce the new key")).contains("RotateKey");
      page.out("Pin it, as an auditor");
      assertThat(page.unread()).isEmpty();
      auditor.out("verify");
      List<VerifierKey> keys = VerifierKey.parseAll(auditor.out("key --all"));
      assertThat(notes)
          .map(note -> note.signer(keys).orElseThrow())
          .containsExactlyInAnyOrderElementsOf(keys);

      ledger.restart(Map.of("shareledger.ledger.key", "d".repeat(32)));
      expectProblem(503, "LogDamaged", cluster.apply(node("node-b")));
      String file = folder.resolve("export").toString();
      auditor.out("export --with-checkpoint", file);
      auditor.out(
          "verify --export", file, "--checkpoint", file + ".checkpoint", "--key", file + ".keys");
      assertThat(expect(200, cluster.query("/checkpoint")).text())
          .isEqualTo(notes.get(2).toString());
    }
  }
}
