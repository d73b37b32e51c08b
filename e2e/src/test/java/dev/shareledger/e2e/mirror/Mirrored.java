package dev.shareledger.e2e.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.process.Child;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A cluster of the shared ledger that a mirror is to create, and a user's shell on it. */
final class Mirrored {
  private static final AtomicInteger CLUSTERS = new AtomicInteger();

  final String name = "mirror-" + CLUSTERS.incrementAndGet();
  final Cluster cluster = new Cluster(TestLedger.shared().admin(), name);
  final Cli cli;
  private final Path home;

  Mirrored(Path home) {
    this.home = home;
    cli = new Cli(home, TestLedger.shared(), name);
  }

  /** With a token that can do nothing but feed this cluster. */
  Map<String, String> environment() {
    String token =
        TestLedger.shared()
            .tokens()
            .mint("mirror", List.of("mirror"), List.of(name), List.of(), null, Duration.ofHours(1));
    return new HashMap<>(
        Map.of(
            "SHARELEDGER_HOME",
            home.toString(),
            "SHARELEDGER_SERVER",
            TestLedger.shared().url(),
            "SHARELEDGER_CLUSTER",
            name,
            "SHARELEDGER_TOKEN",
            token));
  }

  Cli.Outcome mirror(byte[] stdin, StringWriter err, String... args) {
    StringWriter out = new StringWriter();
    int exitCode =
        dev.shareledger.mirror.Main.run(
            new Terminal(
                new ByteArrayInputStream(stdin),
                new PrintWriter(out),
                new PrintWriter(err),
                environment()),
            args);
    return new Cli.Outcome(exitCode, out.toString(), err.toString());
  }

  Cli.Outcome tryLoading(byte[] snapshot, String... flags) {
    return mirror(
        snapshot,
        new StringWriter(),
        Stream.concat(Stream.of("--snapshot", "-"), Stream.of(flags)).toArray(String[]::new));
  }

  Cli.Outcome load(String snapshot, String... flags) {
    Cli.Outcome outcome = tryLoading(snapshot.getBytes(UTF_8), flags);
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    return outcome;
  }

  /** The mirror as a process, which can be killed. */
  Child process(Map<String, String> more, String... args) throws IOException {
    Map<String, String> environment = environment();
    environment.putAll(more);
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx128m",
                "-Duser.home=" + home,
                "-cp",
                System.getProperty("java.class.path"),
                "dev.shareledger.mirror.Main"));
    command.addAll(List.of(args));
    return new Child(home, environment, command);
  }

  /** As {@code NODE DEVICE HOLDS TENANT PODS CLAIM}. */
  List<String> holders(String flags) {
    return cli.rows(("holders --no-headers " + flags).strip()).stream()
        .map(row -> row.substring(0, row.lastIndexOf(' ')))
        .sorted()
        .toList();
  }

  List<String> findings() {
    return cluster.audit("/findings").stream()
        .map(finding -> finding.get("kind").asString() + ": " + finding.get("detail").asString())
        .sorted()
        .toList();
  }

  /** The types of the events that a query selects, without their prefix and version. */
  List<String> history(String query) {
    return Cluster.column(cluster.audit("/events?limit=1000&" + query), "/type").stream()
        .map(type -> type.replaceAll("^dev.shareledger.|.v\\d+$", ""))
        .toList();
  }

  /** Whether the feed is current, and has been since no earlier than the given time. */
  boolean isInStepSince(Instant time) {
    JsonNode since = cluster.query("/gaps?limit=1").json().at("/feed/currentSince");
    return since.isString() && !Instant.parse(since.asString()).isBefore(time);
  }

  /** Returns once what the ledger now holds has outlasted the skew, so that its findings count. */
  void outlastSkew() {
    cli.out("configure skewSeconds=2");
    Instant from = Instant.now();
    Cluster.eventually(
        () -> {
          String since =
              cluster.query("/gaps?limit=1").json().at("/feed/currentSince").asString("");
          assertThat(since).isNotEmpty();
          assertThat(Instant.now().minusSeconds(4)).isAfter(from).isAfter(Instant.parse(since));
        });
  }
}
