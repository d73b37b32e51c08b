package dev.shareledger.e2e.proofs;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Exports of sound and damaged logs, to quick and slow readers. */
class ExportIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final String LAST_CHUNK = "\r\n0\r\n\r\n";

  /** Its export fills any socket's buffers, so a reader that stops holds the server up. */
  private static final Cluster LARGE = Cluster.with(LEDGER, Audited.namespaces(39));

  static {
    Audited.signed(LARGE);
    Audited.tables(LARGE)
        .change(
            "update ledger.events set body = convert_to(rpad(position::text, 500000, '.'), 'UTF8') where cluster_id = :cluster");
  }

  @TempDir Path folder;

  @Test
  void theVerbSavesTheRowsWithTheirCheckpointAndKeys() throws IOException {
    Cli cli = new Cli(folder);
    cli.out("apply -f examples/fleet.yaml --reason", "zo\u00eb \ud83d\ude80 \u200d \"quoted\"");
    Cluster cluster = cli.cluster();
    List<byte[]> rows = Audited.tables(cluster).eventsFrom(0);
    // Asked for at once, before the checkpoint can have been signed.
    assertThat(Audited.text(cluster, "/export")).isEqualTo(Audited.lines(rows));

    cli.environment().put("SHARELEDGER_PROGRESS", "always");
    Path file = folder.resolve("log.jsonl");
    assertThat(cli.run("export --with-checkpoint", file.toString()).err())
        .contains("Exporting [", "Exported " + rows.size() + " events")
        .doesNotContain("warning");
    assertThat(Files.readString(file)).isEqualTo(Audited.lines(rows)).isEqualTo(cli.out("export"));
    assertThat(Files.readString(folder.resolve("log.jsonl.checkpoint")))
        .isEqualTo(Audited.text(cluster, "/checkpoint"))
        .isEqualTo(cli.out("checkpoint"));
    assertThat(Files.readString(folder.resolve("log.jsonl.keys")))
        .isEqualTo(Audited.text(cluster, "/keys"))
        .isEqualTo(cli.out("key --all"));
    assertThat(cli.out("export --size 3")).isEqualTo(Audited.lines(rows.subList(0, 3)));
    assertThat(Audited.text(cluster, "/export?fromPosition=2&size=5"))
        .isEqualTo(Audited.lines(rows.subList(2, 5)));
  }

  @Test
  void damagedRowsAreSentAsTheyAre() throws IOException {
    Cli cli = new Cli(folder);
    Cluster cluster = cli.cluster();
    expect(200, cluster.apply(Audited.namespaces(9)));
    Audited.signed(cluster);
    Tables tables = Audited.tables(cluster);
    Path file = folder.resolve("log.jsonl");

    tables.change(
        "update ledger.events set body = '\\xff20' where cluster_id = :cluster and position = 0");
    assertThat(cli.run("export", file.toString()).err())
        .contains("warning: these are not the events that were signed");
    assertThat(Files.readAllBytes(file)).startsWith(0xff, ' ', '\n', '{');

    tables.change(
        "delete from ledger.events where cluster_id = :cluster and position in (0, 4, 9)");
    assertThat(cli.run("export", file.toString()).err())
        .contains("Exported 7 events", "warning: the log should have 10 events");
    assertThat(Files.readString(file)).isEqualTo(Audited.lines(tables.eventsFrom(0)));
  }

  @Test
  void largeEventsCrossPagesWhole() {
    assertThat(
            Audited.text(LARGE, "/export?size=12")
                .lines()
                .map(line -> line.replace(".", "") + " " + line.length()))
        .containsExactlyElementsOf(IntStream.range(0, 12).mapToObj(i -> i + " 500000").toList());
  }

  @Test
  void stalledReadersAreBoundedAndHoldNoConnection() throws IOException {
    double abandoned = counted("abandoned");
    List<Socket> readers = new ArrayList<>();
    try {
      for (int i = 0; i < 16; i++) {
        readers.add(begin("reader-" + i / 4));
        if (i == 3) {
          assertThat(
                  expectProblem(
                          429, "Overloaded", Audited.asAuditor(LARGE, "reader-0").query("/export"))
                      .get("detail")
                      .asString())
              .contains("has 4 downloads running");
        }
      }
      assertThat(
              expectProblem(429, "Overloaded", LARGE.query("/evidence?tenant=n1"))
                  .get("detail")
                  .asString())
          .contains("sending 16 downloads");
      // The pool has fewer connections than there are readers.
      expect(200, LARGE.query("/proofs/inclusion?position=1"));
    } finally {
      for (Socket reader : readers) {
        reader.close();
      }
    }
    eventually(() -> assertThat(counted("abandoned")).isEqualTo(abandoned + 16));
    eventually(
        () -> assertThat(meters().get("shareledger.downloads.active").gauge().value()).isZero());
    expect(200, LARGE.query("/export?size=1"));
  }

  @Test
  void anExportThatFailsOnTheWayDoesNotEndLikeAWholeOne() throws IOException {
    try (Socket reader = begin("reader")) {
      assertThat(
              new String(reader.getInputStream().readAllBytes(), UTF_8)
                  .endsWith(".\n" + LAST_CHUNK))
          .isTrue();
    }
    double broken = counted("broken");
    JdbcClient owner = Audited.tables(LARGE).sql();
    try (Socket reader = begin("reader")) {
      owner.sql("revoke select on ledger.events from shareledger_audit").update();
      String rest = new String(reader.getInputStream().readAllBytes(), UTF_8);
      assertThat(rest.substring(rest.length() - 100)).endsWith("BROKEN: the server failed\r\n");
      // Before the first byte there is still time for a proper problem.
      expectProblem(500, "InternalError", LARGE.query("/export"));
    } finally {
      owner.sql("grant select on ledger.events to shareledger_audit").update();
    }
    assertThat(counted("broken")).isEqualTo(broken + 2);
  }

  /** Asks for the large export, and reads only its status. */
  private static Socket begin(String subject) throws IOException {
    URI server = URI.create(LEDGER.url());
    Socket socket = new Socket();
    socket.setReceiveBufferSize(64 * 1024);
    socket.setSoTimeout(60_000);
    socket.connect(new InetSocketAddress(server.getHost(), server.getPort()));
    String request =
        "GET /v1/audit/clusters/%s/export HTTP/1.1\r\nHost: test\r\nConnection: close\r\nAuthorization: Bearer %s\r\n\r\n";
    socket
        .getOutputStream()
        .write(request.formatted(LARGE.name(), Audited.token(subject)).getBytes(UTF_8));
    assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 200");
    return socket;
  }

  private static double counted(String outcome) {
    return meters()
        .get("shareledger.downloads")
        .tags("kind", "export", "outcome", outcome)
        .counter()
        .count();
  }

  private static MeterRegistry meters() {
    return LEDGER.context().getBean(MeterRegistry.class);
  }
}
