package dev.shareledger.e2e.verify;

import static dev.shareledger.e2e.support.Cluster.expect;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Whatever the database's superuser does to a row, {@code verify} names its position. */
class SuperuserIT {
  private static final int SIZE = 12;

  @TempDir static Path home;
  private static Cli cli;
  private static Tables tables;
  private static List<byte[]> written;

  @BeforeAll
  static void writeALogAndVerifyIt() {
    cli = new Cli(home);
    Cluster cluster = cli.cluster();
    expect(200, cluster.apply(Manifests.fleet(Manifests.sharedGpu("gpu-0", "80Gi"))));
    for (long position = cluster.position() + 1; position < SIZE; position++) {
      expect(201, cluster.allocate("ml", Manifests.claim("claim-" + position, "10Gi")));
      if (position == 5) {
        Cluster.eventually(() -> expect(200, cluster.query("/checkpoint?atLeast=5")));
        cli.out("verify --quick --state " + home.resolve("early"));
      }
    }
    Cluster.eventually(() -> expect(200, cluster.query("/checkpoint?atLeast=" + (SIZE - 1))));
    tables = Tables.of(TestLedger.shared().database(), cluster);
    written = tables.eventsFrom(0);
    assertThat(cli.out("verify")).contains("Verified 12 events", "8 decided, none beyond capacity");
  }

  @AfterEach
  void mendTheLog() {
    store(written, true);
    assertThat(cli.json("verify").get("verified").asBoolean()).isTrue();
  }

  private static void store(List<byte[]> events, boolean withHashes) {
    TreeHead tree = TreeHead.EMPTY;
    for (byte[] event : events) {
      TreeHead.Extension next = tree.append(event);
      tables
          .sql()
          .sql(
              "insert into ledger.events (cluster_id, position, recorded_at, ends_command, body, hashes) values (?, ?, ?::timestamptz, true, ?, ?)"
                  + " on conflict (cluster_id, position) do update set body = excluded.body, recorded_at = excluded.recorded_at"
                  + (withHashes ? ", hashes = excluded.hashes" : ""))
          .params(
              tables.cluster(),
              tree.size(),
              JsonMapper.shared().readTree(event).get("time").asString(),
              event,
              next.completed())
          .update();
      tree = next.head();
    }
  }

  /** The log with one grant made smaller, and each later prevhash made to fit. */
  private static List<byte[]> rewrittenAt(int position) {
    List<byte[]> events = new ArrayList<>(written.subList(0, position));
    events.add(new String(written.get(position), UTF_8).replace("10Gi", "1Gi").getBytes(UTF_8));
    for (byte[] later : written.subList(position + 1, SIZE)) {
      String previous = Hash.ofLeaf(events.get(events.size() - 1)).toString();
      events.add(
          new String(later, UTF_8)
              .replaceFirst("(?<=\"prevhash\":\")[^\"]+", previous)
              .getBytes(UTF_8));
    }
    return events;
  }

  private static List<String> faults(String flags) {
    Cli.Outcome outcome = cli.run("verify -o json" + flags);
    assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(1);
    List<String> faults = new ArrayList<>();
    for (JsonNode fault : JsonMapper.shared().readTree(outcome.out()).get("faults")) {
      faults.add(
          fault.get("kind").asString()
              + " "
              + fault.get("position")
              + (fault.get("exact").asBoolean() ? "" : "?" + fault.get("lastPosition")));
      assertThat(outcome.err()).containsPattern("positions? " + fault.get("position") + "\\b");
    }
    return faults;
  }

  private static List<String> asANewAuditor() {
    return faults(" --state " + home.resolve(UUID.randomUUID().toString()));
  }

  private static void assertEveryAuditorFinds(String... faults) {
    assertThat(faults("")).containsExactly(faults);
    assertThat(asANewAuditor()).containsExactly(faults);
  }

  @Test
  void aChangedRow() throws IOException {
    tables.editEvent(6, "10Gi", "1Gi");
    assertEveryAuditorFinds("Altered 6");

    List<String> flags = new ArrayList<>();
    for (String name : List.of("export", "checkpoint", "key")) {
      flags.add(
          " --"
              + name
              + " "
              + Files.writeString(
                  home.resolve(name), expect(200, cli.cluster().query("/" + name)).text()));
    }
    assertThat(faults(String.join("", flags))).containsExactly("Altered 6");
  }

  @Test
  void aChangedLastRow() {
    tables.editEvent(SIZE - 1, "10Gi", "1Gi");
    assertEveryAuditorFinds("Rewritten 11");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, SIZE - 1})
  void aRemovedRow(int position) {
    tables.change(
        "delete from ledger.events where cluster_id = :cluster and position = " + position);
    assertEveryAuditorFinds("Dropped " + position);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void swappedRows(boolean withHashes) {
    List<byte[]> swapped = new ArrayList<>(written);
    Collections.swap(swapped, 5, 9);
    store(swapped, withHashes);
    assertEveryAuditorFinds("Reordered 5", "Reordered 9");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "set_byte(hashes, 3, 255 - get_byte(hashes, 3))",
        "set_byte(hashes, 40, 255 - get_byte(hashes, 40))",
        "''::bytea"
      })
  void onlyARowsStoredHashes(String damaged) {
    tables.change(
        "update ledger.events set hashes = "
            + damaged
            + " where cluster_id = :cluster and position = 5");
    assertEveryAuditorFinds("StoredHash 5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"''::bytea", "body || ' '::bytea"})
  void whiteSpaceInARow(String damaged) {
    tables.change(
        "update ledger.events set body = "
            + damaged
            + " where cluster_id = :cluster and position = 5");
    assertEveryAuditorFinds("Altered 5");
  }

  @Test
  void aChangedRowWithEveryLaterPrevhash() {
    store(rewrittenAt(6), false);
    assertEveryAuditorFinds("Rewritten 6");
  }

  @Test
  void aChangedRowWithEveryLaterPrevhashAndAllStoredHashes() {
    store(rewrittenAt(6), true);
    assertThat(faults("")).containsExactly("Rewritten 6");
    // Nothing that is left on the server says where, so someone who has never looked gets a range.
    assertThat(asANewAuditor()).containsExactly("Rewritten 0?11");
  }

  @Test
  void aProofThatTheServerCannotMakeIsAFaultAndNotAnOutage() {
    tables.change("delete from ledger.events where cluster_id = :cluster and position = 5");
    Cli.Outcome outcome = cli.run("verify --quick --state " + home.resolve("early"));
    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err()).contains("does not prove", "5 is missing from the log");
  }

  @Test
  void theManualsCommandsWork(@TempDir Path folder) throws Exception {
    Page page = new Page("verify.md", cli, folder);
    assertThat(page.out("Check an export")).contains("Verified 12 events");
    assertThat(page.out("Replay an export")).contains("after position 4", "claim-11");
    assertThat(page.unread()).isEmpty();
    String piped =
        "./shareledger verify --export <(gzip <log.jsonl) --checkpoint - --key <(cat log.jsonl.keys) <log.jsonl.checkpoint";
    assertThat(page.shell(piped).out()).startsWith("Verified 12 events");
  }

  @Test
  void anAuditorOfOneNamespaceGetsTheProofAndIsToldWhatWasLeftOut(@TempDir Path own) {
    Cli limited = new Cli(own);
    limited.signIn("--role auditor --namespace ml");
    limited.out("verify");
    expect(200, limited.cluster().apply(Manifests.node("node-a")));

    assertThat(limited.rows("verify"))
        .contains(
            "Consistent: with the remembered checkpoint of 1 events",
            "Not checked: the events, their stored hashes and the grants, because this token is limited to some namespaces")
        .first()
        .asString()
        .startsWith("Verified the checkpoint of 2 events");
  }

  @Test
  void aRowThatIsMovedInTime() {
    tables.change(
        "update ledger.events set recorded_at = recorded_at - interval '1 day' where cluster_id = :cluster and position = 7");

    assertEveryAuditorFinds("StoredColumn 7");
  }
}
