package dev.shareledger.e2e.console;

import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** The demo's scene in the shared ledger, played once for all tests. */
final class Demo {
  static final String CLUSTER = "demo";

  private static Cli cli;
  private static String said;

  private Demo() {}

  /** A shell on it, as an admin. */
  static synchronized Cli cli() throws IOException {
    if (cli == null) {
      TestLedger ledger = TestLedger.shared();
      Path home = Infrastructure.shared().newFolder();
      Path data = ledger.tokens().publicKeyFile().getParent();
      Cli shell = new Cli(home, ledger, CLUSTER);
      DevHome.of(shell.environment()).register(data, URI.create(ledger.url()));
      Files.writeString(data.resolve("admin.token"), shell.environment().get("SHARELEDGER_TOKEN"));
      said = shell.out("demo --for 0s");
      shell.cluster().audit("/gaps");
      cli = shell;
    }
    return cli;
  }

  static synchronized String said() throws IOException {
    cli();
    return said;
  }
}
