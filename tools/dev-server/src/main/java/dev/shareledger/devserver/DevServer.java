package dev.shareledger.devserver;

import dev.shareledger.audit.AuditApi;
import dev.shareledger.audit.console.session.OneTimeLinks;
import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.command.CommandService;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.devserver.host.PrivateFiles;
import dev.shareledger.devserver.host.ServerPaths;
import dev.shareledger.devserver.kafka.EmbeddedKafka;
import dev.shareledger.devserver.postgres.EmbeddedPostgres;
import dev.shareledger.devserver.postgres.PostgresPrograms;
import dev.shareledger.projection.ProjectionService;
import dev.shareledger.store.Migrations;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.web.Services;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts the parts of a dev server in order, and leaves stopping them to a {@link Lifecycle}. */
final class DevServer {
  private static final Duration ADMIN_TOKEN_LIFE = Duration.ofDays(365);

  private final DataFolder data;
  private final int port;
  private final Lifecycle lifecycle;

  DevServer(DataFolder data, int port, Lifecycle lifecycle) {
    this.data = data;
    this.port = port;
    this.lifecycle = lifecycle;
  }

  /** A server that is ready, and a link that signs its admin in to the console once. */
  record Ready(URI url, String link) {}

  Ready start(boolean empty) throws Exception {
    URI url = URI.create("http://" + Loopback.ADDRESS + ":" + port);
    Map<String, Object> settings = lifecycle.step(this::startInfrastructure);
    DevTokens tokens = DevTokens.openOrCreate(data.path());
    PrivateFiles.write(
        data.adminToken(),
        tokens.mint("dev-admin", List.of("admin"), List.of(), List.of(), null, ADMIN_TOKEN_LIFE));
    DevHome.announce(data.path(), url);

    settings.put("shareledger.auth.issuer", DevTokens.ISSUER);
    settings.put("shareledger.auth.public-key", tokens.publicKeyFile().toString());
    settings.put("shareledger.auth.audience", "shareledger");
    settings.put("shareledger.ledger.key", data.secret("ledger-key"));
    settings.put("shareledger.replica", "dev");
    settings.put("shareledger.address", Loopback.ADDRESS);
    settings.put("shareledger.port", port);
    settings.put("spring.main.banner-mode", "off");
    settings.put(DefaultCluster.SKIP, empty);
    settings.put(DefaultCluster.TOKEN_FILE, data.adminToken().toString());
    settings.put("shareledger.console.links", true);
    ConfigurableApplicationContext services =
        lifecycle.step(
            () ->
                lifecycle.closeOnStop(
                    Services.start(
                        settings,
                        CommandService.class,
                        ProjectionService.class,
                        AuditApi.class,
                        DefaultCluster.class)));
    return new Ready(
        url,
        url
            + services
                .getBean(OneTimeLinks.class)
                .create(DevHome.adminToken(data.path()).orElseThrow(), null));
  }

  /** Starts PostgreSQL and Kafka side by side, and returns the settings that lead to them. */
  private Map<String, Object> startInfrastructure() throws Exception {
    lifecycle.closeOnStop(data);
    EmbeddedKafka kafka = lifecycle.closeOnStop(new EmbeddedKafka(data.path().resolve("kafka")));
    CompletableFuture<Void> kafkaStarted =
        CompletableFuture.runAsync(kafka::start, task -> new Thread(task, "kafka-start").start());
    Map<String, Object> settings = new HashMap<>();
    try {
      settings.putAll(startDatabase());
    } finally {
      kafkaStarted.join();
    }
    settings.put("shareledger.kafka.bootstrap", kafka.bootstrap());
    return settings;
  }

  private Map<String, Object> startDatabase()
      throws IOException, InterruptedException, SQLException {
    Path programs = PostgresPrograms.unpack(DevHome.defaultData().resolveSibling("cache"));
    ServerPaths.require(programs, "set SHARELEDGER_HOME to another folder");
    String ownerPassword = data.secret("database-owner");
    EmbeddedPostgres postgres =
        lifecycle.closeOnStop(
            new EmbeddedPostgres(data.path().resolve("postgres"), programs, ownerPassword));
    postgres.start();
    String url = postgres.database("shareledger");

    Map<String, Object> settings = new HashMap<>(Map.of("shareledger.database.url", url));
    Map<ServiceRole, String> passwords = new EnumMap<>(ServiceRole.class);
    for (ServiceRole role : ServiceRole.values()) {
      String name = role.name().toLowerCase(Locale.ROOT);
      String password = data.secret("database-" + name);
      passwords.put(role, password);
      settings.put("shareledger.database.passwords." + name, password);
    }
    Migrations.run(url, EmbeddedPostgres.OWNER, ownerPassword, passwords);
    return settings;
  }
}
