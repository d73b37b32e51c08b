package dev.shareledger.devserver.faults;

import dev.shareledger.audit.AuditApi;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.command.CommandService;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.devserver.postgres.EmbeddedPostgres;
import dev.shareledger.devserver.postgres.PostgresPrograms;
import dev.shareledger.projection.ProjectionService;
import dev.shareledger.store.Migrations;
import dev.shareledger.store.ServiceRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * PostgreSQL, Kafka, two replicas each of command-service and projection-service, and audit-api,
 * all as processes.
 */
final class Rig implements AutoCloseable {
  static final Duration LEASE = Duration.ofSeconds(2);

  final List<Member> commands = new ArrayList<>();
  final List<Member> projections = new ArrayList<>();
  final Map<Member, Wire> wires = new HashMap<>();
  final SmallDisk disk;
  final EmbeddedPostgres postgres;
  final Member kafka;
  final Member audit;

  private final Path folder;
  private final DevTokens tokens;
  private final String secret = UUID.randomUUID().toString();
  private final int kafkaPort = Loopback.freePort();

  /** Options of the JVM for command-service, and whether a fault is planted in it. */
  Rig(Path folder, boolean smallDisk, List<String> commandOptions, boolean planted)
      throws IOException, InterruptedException {
    this.folder = folder;
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx--x--x"));
    tokens = DevTokens.openOrCreate(folder.resolve("issuer"));
    disk = new SmallDisk(folder.resolve("disk"), smallDisk);
    postgres =
        new EmbeddedPostgres(
            disk.path().resolve("postgres"),
            PostgresPrograms.unpack(folder.resolve("programs")),
            secret);
    List<String> brief = List.of("-XX:TieredStopAtLevel=1", "-Xmx512m");
    kafka =
        new Member(
            "kafka",
            kafkaPort,
            folder,
            Map.of(),
            words(
                brief,
                Broker.class.getName(),
                folder.resolve("kafka").toString(),
                Integer.toString(kafkaPort),
                Integer.toString(Loopback.freePort())));
    for (int replica = 1; replica <= 2; replica++) {
      commands.add(
          service(
              "command-" + replica,
              planted,
              words(commandOptions, CommandService.class.getName())));
      projections.add(
          service("projection-" + replica, false, words(brief, ProjectionService.class.getName())));
    }
    audit = service("audit", false, words(brief, AuditApi.class.getName()));
  }

  private static List<String> words(List<String> options, String... rest) {
    return Stream.concat(options.stream(), Stream.of(rest)).toList();
  }

  private Member service(String name, boolean planted, List<String> words) throws IOException {
    Wire wire = new Wire(postgres.port());
    int port = Loopback.freePort();
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "PORT",
                Integer.toString(port),
                "REPLICA",
                name,
                "DATABASE_PASSWORD",
                secret,
                "LEDGER_KEY",
                secret,
                "DATABASE_URL",
                (planted ? FeigningDriver.PREFIX : "jdbc:")
                    + "postgresql://"
                    + Loopback.ADDRESS
                    + ":"
                    + wire.port()
                    + "/shareledger",
                "KAFKA_BOOTSTRAP",
                Loopback.ADDRESS + ":" + kafkaPort,
                "AUTH_ISSUER",
                DevTokens.ISSUER,
                "AUTH_PUBLIC_KEY",
                tokens.publicKeyFile().toString(),
                "LEDGER_LEASE",
                LEASE.toSeconds() + "s"));
    // Its clients ask for more than there is all the time.
    settings.put("BUDGET_REFUSALS", "1000000");
    Member member =
        new Member(
            name,
            port,
            folder,
            settings,
            planted
                ? words(
                    List.of("-Djdbc.drivers=" + FeigningDriver.class.getName()),
                    words.toArray(String[]::new))
                : words);
    wires.put(member, wire);
    return member;
  }

  List<Member> services() {
    return Stream.of(commands, projections, List.of(audit)).flatMap(List::stream).toList();
  }

  void start() throws IOException, InterruptedException, SQLException {
    kafka.start();
    postgres.start();
    Migrations.run(
        postgres.database("shareledger"),
        EmbeddedPostgres.OWNER,
        secret,
        Stream.of(ServiceRole.values()).collect(Collectors.toMap(role -> role, role -> secret)));
    for (Member service : services()) {
      service.start();
    }
    kafka.awaitListening();
    for (Member service : services()) {
      service.awaitListening();
    }
  }

  /** As an admin. */
  Endpoint endpoint(Member service) {
    return new Endpoint(
        service.url(),
        tokens.mint("faults", List.of("admin"), List.of(), List.of(), null, Duration.ofDays(7)));
  }

  @Override
  public synchronized void close() throws IOException {
    services().forEach(Member::close);
    kafka.close();
    for (Wire wire : wires.values()) {
      wire.close();
    }
    try (disk) {
      postgres.processes().forEach(ProcessHandle::destroyForcibly);
    }
  }
}
