package dev.shareledger.e2e.support;

import dev.shareledger.audit.AuditApi;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.command.CommandService;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.projection.ProjectionService;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.web.Services;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;

/** The three services in this JVM, on a free port, with a database and a topic of their own. */
public final class TestLedger implements AutoCloseable {
  private static @Nullable TestLedger shared;

  private final TestDatabase database;
  private final DevTokens tokens;
  private final Map<String, Object> settings = new HashMap<>();
  private ConfigurableApplicationContext context;

  private TestLedger(Map<String, Object> overrides) {
    Infrastructure infrastructure = Infrastructure.shared();
    database = infrastructure.newDatabase();
    tokens = DevTokens.openOrCreate(infrastructure.newFolder());
    settings.put("shareledger.database.url", database.url());
    for (ServiceRole role : ServiceRole.values()) {
      settings.put(
          "shareledger.database.passwords." + role.name().toLowerCase(Locale.ROOT),
          database.password(role));
    }
    settings.put("shareledger.kafka.bootstrap", infrastructure.kafkaBootstrap());
    settings.put("shareledger.kafka.topic", "test." + UUID.randomUUID());
    settings.put("shareledger.auth.issuer", DevTokens.ISSUER);
    settings.put("shareledger.auth.public-key", tokens.publicKeyFile().toString());
    settings.put("shareledger.ledger.key", UUID.randomUUID().toString());
    settings.put("shareledger.port", Loopback.freePort());
    settings.put("spring.main.banner-mode", "off");
    settings.put("shareledger.console.links", true);
    settings.putAll(overrides);
    context = startServices();
    infrastructure.beforeStop(this::stop);
  }

  /** One ledger for all tests that need no settings of their own. Each should use new clusters. */
  public static synchronized TestLedger shared() {
    if (shared == null) {
      shared = new TestLedger(Map.of());
    }
    return shared;
  }

  /** A ledger that the caller closes. The overrides are Spring properties. */
  public static TestLedger start(Map<String, Object> overrides) {
    return new TestLedger(overrides);
  }

  /** Such as {@code http://127.0.0.1:40123}. */
  public String url() {
    return "http://" + Loopback.ADDRESS + ":" + settings.get("shareledger.port");
  }

  public TestDatabase database() {
    return database;
  }

  public String topic() {
    return String.valueOf(settings.get("shareledger.kafka.topic"));
  }

  public synchronized ConfigurableApplicationContext context() {
    return context;
  }

  public DevTokens tokens() {
    return tokens;
  }

  /** The properties in force. Start from these for a second replica of the same ledger. */
  public Map<String, Object> settings() {
    return Map.copyOf(settings);
  }

  public Api admin() {
    return as(
        tokens.mint("admin", List.of("admin"), List.of(), List.of(), null, Duration.ofHours(2)));
  }

  /** A client that sends this token, or none. */
  public Api as(@Nullable String token) {
    return new Api(url(), token);
  }

  /** The value of one series, spelt as Prometheus has it but without {@code shareledger_}. */
  public double metric(String series) {
    return metric(admin(), series);
  }

  public static double metric(Api replica, String series) {
    String start = "shareledger_" + series + " ";
    return replica
        .get("/actuator/prometheus")
        .text()
        .lines()
        .filter(line -> line.startsWith(start))
        .mapToDouble(line -> Double.parseDouble(line.substring(start.length())))
        .findAny()
        .orElseThrow(() -> new AssertionError("no metric " + start));
  }

  /** Stops the services and starts them again on the same port, database and topic. */
  public void restart() {
    restart(Map.of());
  }

  /** Restarts the services, if they run, with some properties changed. */
  public synchronized void restart(Map<String, Object> changes) {
    context.close();
    settings.putAll(changes);
    context = startServices();
  }

  /** Stops the services, unless they are the shared ones. */
  @Override
  public void close() {
    if (this != shared) {
      stop();
    }
  }

  private synchronized void stop() {
    context.close();
  }

  private ConfigurableApplicationContext startServices() {
    return Services.start(settings, CommandService.class, ProjectionService.class, AuditApi.class);
  }
}
