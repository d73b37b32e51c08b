package dev.shareledger.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.TestDatabase;
import dev.shareledger.store.ServiceRole;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServeIT {
  private static TestDatabase database;

  @TempDir Path folder;

  @BeforeAll
  static void createDatabase() {
    database = Infrastructure.shared().newDatabase();
  }

  @ParameterizedTest
  @CsvSource({"command-service,COMMAND", "projection-service,PROJECTION", "audit-api,AUDIT"})
  void aServiceWithNoIssuerOrKeyRefusesToStart(String service, ServiceRole role)
      throws IOException {
    Map<String, String> allButSignIn =
        Map.of(
            "SHARELEDGER_DATABASE_URL", database.url(),
            "SHARELEDGER_DATABASE_PASSWORD", database.password(role),
            "SHARELEDGER_KAFKA_BOOTSTRAP", Infrastructure.shared().kafkaBootstrap(),
            "SHARELEDGER_LEDGER_KEY", "k".repeat(32),
            "SHARELEDGER_PORT", String.valueOf(Loopback.freePort()));

    Child refused = Child.run(folder, allButSignIn, Archive.launcher(), "serve", service);

    assertThat(refused.exitStatus()).isEqualTo(1);
    assertThat(refused.output()).contains("SHARELEDGER_AUTH_ISSUER");
  }

  @Test
  void migrateNamesTheSettingThatItLacks() throws IOException {
    Child refused = Child.run(folder, Map.of(), Archive.launcher(), "migrate");

    assertThat(refused.exitStatus()).isEqualTo(1);
    assertThat(refused.output()).startsWith("error: Set SHARELEDGER_DATABASE_URL");
  }
}
