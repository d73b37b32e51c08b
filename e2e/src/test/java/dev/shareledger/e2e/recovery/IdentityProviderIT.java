package dev.shareledger.e2e.recovery;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Installed;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.TestLedger;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdentityProviderIT {
  private static final String ISSUER = "shareledger.auth.issuer";
  private static final String PUBLIC_KEY = "shareledger.auth.public-key";

  @Test
  void theRunbookCarriesTheLedgerThroughAnOutage(@TempDir Path folder) throws Exception {
    Installed.program("openssl");
    MockOAuth2Server provider = new MockOAuth2Server();
    provider.start(InetAddress.getLoopbackAddress(), 0);
    String issuer = provider.issuerUrl("company").toString();
    Function<String, String> issue =
        who ->
            provider
                .issueToken("company", who, "shareledger", Map.of("roles", List.of("admin")))
                .serialize();
    String unused = issue.apply("another");
    try (TestLedger ledger = TestLedger.start(Map.of(ISSUER, issuer, PUBLIC_KEY, ""))) {
      Api first = ledger.as(issue.apply("first"));
      expect(200, Incidents.patiently(() -> first.get("/v1/clusters")));
      String name = first.newCluster();
      Cluster cluster = new Cluster(ledger.as(unused), name);
      Cli cli = new Cli(folder, ledger, name);
      Page page = new Page("runbooks/identity-provider.md", cli, folder);

      provider.shutdown();
      expect(200, cluster.apply(Manifests.node("node-a")));
      ledger.restart();
      expectProblem(503, "Unavailable", cluster.apply(Manifests.node("node-b")));

      page.out("Make an emergency key");
      ledger.restart(
          Map.of(ISSUER, "", PUBLIC_KEY, folder.resolve("emergency/public.pem").toString()));
      assertThat(page.out("Issue tokens")).contains("frozen");

      ledger.restart(Map.of(PUBLIC_KEY, ledger.tokens().publicKeyFile().toString()));
      assertThat(page.out("Afterwards")).contains("grants.frozen", "emergency:on-call");
      assertThat(page.shell("shareledger thaw --token \"$token\"").err())
          .contains("Unauthenticated");
      assertThat(page.unread()).isEmpty();
    } finally {
      provider.shutdown();
    }
  }
}
