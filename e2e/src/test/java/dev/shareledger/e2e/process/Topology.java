package dev.shareledger.e2e.process;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.devserver.postgres.EmbeddedPostgres;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Installed;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/**
 * docker-compose.yml without containers. Each process gets the command and the environment that
 * Compose would give it; only addresses and paths are changed, and the topic is a new one.
 */
final class Topology implements AutoCloseable {
  static final List<String> SERVICES =
      List.of("command-service", "projection-service", "audit-api");

  private final Path folder;
  private final Path nginx = Installed.program("nginx");
  private final String topic = "test." + UUID.randomUUID();
  private final Map<String, Integer> ports = new HashMap<>();
  private final Map<String, Child> running = new HashMap<>();
  private final DevTokens tokens;
  private final JsonNode config;
  private final EmbeddedPostgres postgres;

  Topology(Path folder) throws IOException {
    this.folder = folder;
    // Started by root, nginx works as nobody, and keeps large bodies below this folder.
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    Compose compose = new Compose(folder);
    tokens = DevTokens.openOrCreate(folder.resolve("issuer"));
    String publicKey = Files.readString(tokens.publicKeyFile());
    String signIn = "SHARELEDGER_AUTH_ISSUER=%s\nSHARELEDGER_AUTH_PUBLIC_KEY=\"%s\"\n";
    Files.writeString(compose.envFile(), signIn.formatted(DevTokens.ISSUER, publicKey), APPEND);
    config = compose.services();
    postgres = new EmbeddedPostgres(folder.resolve("pg"), debianPostgres(), ownerPassword());
  }

  private static Path debianPostgres() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Arrays.stream(versions == null ? new File[0] : versions)
        .map(version -> version.toPath().resolve("bin"))
        .filter(bin -> Files.exists(bin.resolve("postgres")))
        .max(Path::compareTo)
        .orElseThrow(() -> Installed.missing("Debian's postgresql package"));
  }

  private String ownerPassword() {
    return config.at("/postgres/environment/POSTGRES_PASSWORD").asString();
  }

  void up() throws Exception {
    postgres.start();
    postgres.database(config.at("/postgres/environment/POSTGRES_DB").asString());
    launch("migrate").success();
    for (String service : SERVICES) {
      launch(service);
    }
    for (String service : SERVICES) {
      process(service).awaitReadyAt(url(service));
    }
    launchGateway().awaitReadyAt(url("gateway"));
  }

  Child launch(String service) throws IOException {
    Map<String, String> environment = new HashMap<>();
    for (var variable : config.get(service).get("environment").properties()) {
      String value =
          variable
              .getValue()
              .asString()
              .replace("jdbc:postgresql://postgres:5432/", postgres.url(""))
              .replace("gateway:8080", address("gateway"))
              .replace("kafka:9092", Infrastructure.shared().kafkaBootstrap());
      environment.put(variable.getKey(), value);
    }
    environment.put("SHARELEDGER_PORT", String.valueOf(port(service)));
    environment.put("SHARELEDGER_KAFKA_TOPIC", topic);
    List<String> command = new ArrayList<>(List.of(Archive.launcher()));
    config.get(service).get("command").forEach(word -> command.add(word.asString()));
    return remember(service, new Child(folder, environment, command));
  }

  private Child launchGateway() throws IOException {
    String text =
        Files.readString(Archive.root().resolve("deploy/gateway.conf"))
            .replace("/tmp/", folder + "/")
            .replace("/dev/stdout", folder + "/access.log")
            .replace("listen 8080", "listen " + address("gateway"));
    for (String service : SERVICES) {
      text = text.replace(service + ":8080", address(service));
    }
    Path file = Files.writeString(folder.resolve("gateway.conf"), text);
    List<String> command = List.of(nginx.toString(), "-e", "stderr", "-c", file.toString());
    return remember("gateway", new Child(folder, Map.of(), command));
  }

  private Child remember(String service, Child process) {
    running.put(service, process);
    return process;
  }

  /** Runs the container's health check. */
  boolean isHealthy(String service) throws IOException {
    String check =
        config
            .at("/" + service + "/healthcheck/test/1")
            .asString()
            .replace("/opt/shareledger", Archive.root().toString());
    Map<String, String> environment = Map.of("SHARELEDGER_PORT", String.valueOf(port(service)));
    return Child.run(folder, environment, check).exitStatus() == 0;
  }

  Child process(String service) {
    return running.get(service);
  }

  String url(String service) {
    return "http://" + address(service);
  }

  private String address(String service) {
    return Loopback.ADDRESS + ":" + port(service);
  }

  private int port(String service) {
    return ports.computeIfAbsent(service, name -> Loopback.freePort());
  }

  String adminToken() {
    return tokens.mint("admin", List.of("admin"), List.of(), List.of(), null, Duration.ofHours(1));
  }

  Connection connectAsOwner() throws SQLException {
    return DriverManager.getConnection(
        postgres.url("postgres"), EmbeddedPostgres.OWNER, ownerPassword());
  }

  @Override
  public void close() throws IOException {
    try (postgres) {
      running.values().parallelStream().forEach(Child::close);
    }
  }
}
