package dev.shareledger.e2e.process;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ComposeFileIT {
  @TempDir Path folder;
  private Compose compose;

  @BeforeEach
  void writeSettings() throws IOException {
    compose = new Compose(folder);
    Files.writeString(compose.envFile(), "SHARELEDGER_AUTH_ISSUER=an-issuer\n", APPEND);
  }

  @Test
  void onlyTheGatewayIsPublishedAndOnlyOnLoopback() throws IOException {
    List<String> published =
        compose.services().properties().stream()
            .flatMap(
                service ->
                    service
                        .getValue()
                        .path("ports")
                        .valueStream()
                        .map(port -> service.getKey() + " on " + port.path("host_ip").asString()))
            .toList();

    assertThat(published).containsExactly("gateway on 127.0.0.1");
  }

  @ParameterizedTest
  @CsvSource({
    "SHARELEDGER_LEDGER_KEY, command-service",
    "SHARELEDGER_OWNER_PASSWORD, migrate postgres",
    "SHARELEDGER_COMMAND_PASSWORD, command-service migrate",
    "SHARELEDGER_PROJECTION_PASSWORD, migrate projection-service",
    "SHARELEDGER_AUDIT_PASSWORD, audit-api migrate"
  })
  void aSecretHasNoDefaultAndGoesOnlyWhereItIsNeeded(String variable, String holders)
      throws IOException {
    String settings = Files.readString(compose.envFile());
    String secret = settings.replaceAll("(?s).*\n" + variable + "=(\\w*).*", "$1");
    JsonNode services = compose.services();

    assertThat(secret).matches("[0-9a-f]{64}");
    assertThat(services.propertyNames())
        .filteredOn(name -> services.get(name).toString().contains(secret))
        .containsExactlyInAnyOrder(holders.split(" "));

    Files.writeString(compose.envFile(), settings.replace(secret, ""));
    Child without = compose.config();
    assertThat(without.exitStatus()).isNotZero();
    assertThat(without.output()).contains(variable);
  }

  @Test
  void secretsArePrivateAndNeverOverwritten() throws IOException {
    String before = Files.readString(compose.envFile());

    Child again =
        Child.run(folder, Map.of(), Compose.CHECKOUT.resolve("deploy/new-env").toString(), ".env");

    assertThat(again.exitStatus()).isEqualTo(1);
    assertThat(compose.envFile()).hasContent(before);
    assertThat(Files.getPosixFilePermissions(compose.envFile()))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }
}
