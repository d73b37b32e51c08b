package dev.shareledger.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.command.writer.LedgerSettings;
import dev.shareledger.store.DatabaseSettings;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.web.auth.AuthSettings;
import dev.shareledger.web.auth.AuthSettings.ClaimNames;
import dev.shareledger.web.auth.AuthSettings.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Each variable of docs/configuration.md reaches its setting, as it is spelled there. */
class VariablesIT {
  private static final Map<String, Object> VARIABLES =
      """
      DATABASE_URL=jdbc:postgresql:ledger
      DATABASE_USER=login
      DATABASE_PASSWORD=any
      DATABASE_PASSWORDS_COMMAND=c
      DATABASE_PASSWORDS_PROJECTION=p
      DATABASE_PASSWORDS_AUDIT=a
      AUTH_ISSUER=issuer
      AUTH_PUBLIC_KEY=key.pem
      AUTH_AUDIENCE=ledger
      AUTH_CLAIMS_SUBJECT=email
      AUTH_CLAIMS_ROLES=
      AUTH_CLAIMS_CLUSTERS=access.sites
      AUTH_CLAIMS_NAMESPACES=tenants
      AUTH_CLAIMS_NODE=host
      AUTH_CLAIMS_GROUPS=teams
      AUTH_GROUPS_0_NAME=ml-platform
      AUTH_GROUPS_0_ROLE=platform
      AUTH_GROUPS_0_CLUSTERS=prod
      AUTH_GROUPS_0_NAMESPACES=ml,research
      AUTH_GROUPS_1_NAME=compliance
      AUTH_GROUPS_1_ROLE=auditor
      KAFKA_BOOTSTRAP=a:1,b:2
      KAFKA_TOPIC=events
      KAFKA_PARTITIONS=12
      KAFKA_REPLICAS=3
      KAFKA_PROPERTIES_SECURITY_PROTOCOL=SSL
      LEDGER_KEY=%s
      LEDGER_PREVIOUS_KEYS=%s,%s
      LEDGER_SIGNING_KEY=%s
      LEDGER_PREVIOUS_SIGNING_KEYS=%s,%s
      LEDGER_ORIGIN=ledger.example.com/prod
      LEDGER_LEASE=5s
      LEDGER_IDEMPOTENCY_RETENTION=7d
      LEDGER_SNAPSHOT_EVENTS=500
      """
          .formatted(key("c"), key("b"), key("a"), key("f"), key("e"), key("d"))
          .lines()
          .map(line -> line.split("=", 2))
          .collect(Collectors.toMap(pair -> "SHARELEDGER_" + pair[0], pair -> pair[1]));

  @Test
  void theManualNamesTheseAndNoOthers() throws IOException {
    String manual = Files.readString(Compose.CHECKOUT.resolve("docs/configuration.md"));
    Pattern variable = Pattern.compile("SHARELEDGER_(DATABASE|AUTH|KAFKA|LEDGER)_\\w+");

    assertThat(variable.matcher(manual).results().map(MatchResult::group))
        .hasSameElementsAs(VARIABLES.keySet());
  }

  @Test
  void theDatabaseIsSet() {
    Map<String, String> passwords = Map.of("command", "c", "projection", "p", "audit", "a");

    assertThat(bind("database", DatabaseSettings.class))
        .isEqualTo(new DatabaseSettings("jdbc:postgresql:ledger", "login", "any", passwords));
  }

  @Test
  void signInIsSet() {
    ClaimNames claims = new ClaimNames("email", "", "access.sites", "tenants", "teams", "host");
    List<Group> groups =
        List.of(
            new Group("ml-platform", "platform", List.of("prod"), List.of("ml", "research")),
            new Group("compliance", "auditor", null, null));

    assertThat(bind("auth", AuthSettings.class))
        .isEqualTo(new AuthSettings("issuer", "key.pem", "ledger", claims, groups));
  }

  @Test
  void kafkaIsSet() {
    assertThat(bind("kafka", EventTopic.class))
        .isEqualTo(
            new EventTopic("a:1,b:2", "events", 12, (short) 3, Map.of("security.protocol", "SSL")));
  }

  @Test
  void theLedgerIsSet() {
    assertThat(bind("ledger", LedgerSettings.class))
        .isEqualTo(
            new LedgerSettings(
                key("c"),
                List.of(key("b"), key("a")),
                key("f"),
                List.of(key("e"), key("d")),
                "ledger.example.com/prod",
                Duration.ofSeconds(5),
                Duration.ofDays(7),
                500));
  }

  private static String key(String letter) {
    return letter.repeat(32);
  }

  private static <T> T bind(String name, Class<T> type) {
    // Spring reads a source as variables only under this name.
    String source = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    return new Binder(
            ConfigurationPropertySources.from(
                new SystemEnvironmentPropertySource(source, VARIABLES)))
        .bindOrCreate("shareledger." + name, type);
  }
}
