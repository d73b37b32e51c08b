package dev.shareledger.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the verbs find a dev server, and who gets to see its token. */
class DevServerTest extends VerbTest {
  private Path data;

  @BeforeEach
  void announceTheServer() throws IOException {
    data = home.resolve("somewhere");
    DevHome.of(environment).register(data, URI.create(server.url()));
    Files.writeString(data.resolve("admin.token"), "dev-admin\n");
    environment.remove("SHARELEDGER_SERVER");
    environment.remove("SHARELEDGER_TOKEN");
  }

  @Test
  void aFlagBeatsTheEnvironmentWhichBeatsTheDevServer() {
    run("get nodes");
    environment.put("SHARELEDGER_TOKEN", "variable");
    run("get nodes");
    run("get nodes --token flag");

    assertThat(server.seen)
        .extracting(seen -> seen.headers().getFirst("Authorization"))
        .containsExactly("Bearer dev-admin", "Bearer variable", "Bearer flag");
  }

  @Test
  void theAdminTokenGoesToNoOtherServer() {
    try (ScriptedServer other = new ScriptedServer()) {
      run("get nodes --server " + other.url());

      assertThat(other.seen.get(0).headers().getFirst("Authorization")).isNull();
    }
  }

  @Test
  void thePortOfADevServerThatHasEndedIsLeftAlone() throws IOException, InterruptedException {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    Files.writeString(data.resolve("server.pid"), ended.pid() + "\n");

    Outcome outcome = run("get nodes");

    assertThat(outcome.exitCode()).isEqualTo(4);
    assertThat(outcome.err()).contains("no dev server is running in " + data);
    assertThat(server.seen).isEmpty();
  }

  @Test
  void tokenPrintsOnlyAJwtThatTheServersKeyVerifies() throws IOException, GeneralSecurityException {
    String pem = Files.readString(DevTokens.openOrCreate(data).publicKeyFile());

    Outcome outcome = run("token --role platform -n ml -n research --cluster c --subject portal");

    assertThat(outcome.out()).matches("[\\w-]+\\.[\\w-]+\\.[\\w-]+\n");
    String[] parts = outcome.out().strip().split("\\.");
    Json claims = Json.parse(Base64.getUrlDecoder().decode(parts[1]));
    assertThat(claims.text("sub")).isEqualTo("portal");
    assertThat(claims.text("roles")).isEqualTo("[\"platform\"]");
    assertThat(claims.text("namespaces")).isEqualTo("[\"ml\",\"research\"]");
    assertThat(claims.text("clusters")).isEqualTo("[\"c\"]");
    byte[] key = Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", ""));
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initVerify(KeyFactory.getInstance("RSA").generatePublic(new X509EncodedKeySpec(key)));
    signature.update((parts[0] + "." + parts[1]).getBytes(US_ASCII));
    assertThat(signature.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
  }

  @Test
  void tokenNeedsAServerThatHasRun() {
    Outcome outcome = run("token --role admin");

    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err()).contains("no dev server has run in " + data);
  }
}
