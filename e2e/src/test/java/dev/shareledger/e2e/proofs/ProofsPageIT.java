package dev.shareledger.e2e.proofs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Installed;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.SigningKey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/proofs.md. */
class ProofsPageIT {
  private static final String OPENSSL = "Check a signature with OpenSSL";

  @TempDir Path folder;

  @Test
  void everyStepWorks() throws Exception {
    Installed.program("openssl");
    Cli cli = new Cli(folder);
    cli.out("apply -f examples/fleet.yaml");
    Page page = new Page("proofs.md", cli, folder);
    page.out("Pin the key");
    cli.out("allocate -f examples/claims/gpu-share.yaml");
    assertThat(page.out("Prove one thing"))
        .contains("Proved: event 0 is in", "events of saved.checkpoint are the start of");
    page.out("Export the log");
    assertThat(Files.readString(folder.resolve("log.jsonl")))
        .isEqualTo(Audited.text(cli.cluster(), "/export"));
    assertThat(page.out("Evidence bundles")).contains("ml/notebook", "Proved: ");

    String steps = page.take(OPENSSL);
    assertThat(page.unread()).isEmpty();
    Cli.Outcome verified = new Cli.Outcome(0, "Signature Verified Successfully\n", "");
    assertThat(page.shell(steps)).isEqualTo(verified);

    // During a rotation another key's signature comes first.
    Path file = folder.resolve("saved.checkpoint");
    SignedCheckpoint saved = SignedCheckpoint.parse(Files.readString(file));
    String other =
        SignedCheckpoint.sign(saved.checkpoint(), List.of(SigningKey.of("other"))).toString();
    SigningKey ledgers =
        SigningKey.of((String) TestLedger.shared().settings().get("shareledger.ledger.key"));
    Files.writeString(
        file,
        SignedCheckpoint.sign(saved.checkpoint(), List.of(SigningKey.of("other"), ledgers))
            .toString());
    assertThat(page.shell(steps)).isEqualTo(verified);

    Files.writeString(file, other);
    assertThat(page.shell(steps).exitCode()).isNotZero();
    Files.writeString(
        file, saved.toString().replace("\n" + saved.checkpoint().size() + "\n", "\n1\n"));
    assertThat(page.shell(steps).out()).isEqualTo("Signature Verification Failure\n");
  }
}
