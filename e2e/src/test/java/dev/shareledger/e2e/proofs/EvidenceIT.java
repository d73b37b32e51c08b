package dev.shareledger.e2e.proofs;

import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.audit.proofs.Selection;
import dev.shareledger.audit.query.Filters;
import dev.shareledger.audit.query.Moments;
import dev.shareledger.audit.query.Reading;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.Bundle;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Proofs;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.auth.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import tools.jackson.databind.json.JsonMapper;

/** What a bundle holds, for whom, and what becomes of it when the log is damaged. */
class EvidenceIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final Cluster CLUSTER =
      Cluster.with(LEDGER, Manifests.fleet(Manifests.steppedGpu("gpu-0", "40Gi", "1Gi")));
  private static final long SLICE = CLUSTER.position();
  private static final Reply GONE_BEFORE = allocate("ml", "gone-before");
  private static final Reply HELD = allocate("ml", "held");
  private static final Reply OTHER_HELD = allocate("web", "held");
  private static final Reply ENDS = allocate("ml", "ends");
  private static final Reply GONE = expect(200, CLUSTER.release("ml", "gone-before"));
  private static final Reply ENDED = expect(200, CLUSTER.release("ml", "ends"));
  private static final Reply REFUSED =
      expect(409, CLUSTER.allocate("ml", Manifests.claim("large", "80Gi")));
  private static final Reply OTHER_NEW = allocate("web", "new");
  private static final Reply AFTER = allocate("ml", "after");
  private static final Checkpoint TREE = Audited.signed(CLUSTER).checkpoint();
  private static final List<byte[]> EVENTS = Audited.tables(CLUSTER).eventsFrom(0);
  private static final String WINDOW = "&from=" + time(ENDED) + "&to=" + time(OTHER_NEW);

  @TempDir Path folder;

  @Test
  void aWindowComesWithTheGrantsOfWhatWasHeldInIt() {
    assertThat(proved(CLUSTER, "device=UUID-gpu-0" + WINDOW))
        .isEqualTo(positions(HELD, OTHER_HELD, ENDS, ENDED, OTHER_NEW));
    assertThat(proved(CLUSTER, "device=gpu-0&node=node-a" + WINDOW))
        .isEqualTo(positions(HELD, OTHER_HELD, ENDS, ENDED, REFUSED, OTHER_NEW));
    assertThat(proved(CLUSTER, "device=gpu-0&node=node-b" + WINDOW)).isEmpty();
    assertThat(proved(CLUSTER, "device=gpu-1" + WINDOW)).isEmpty();
    assertThat(proved(CLUSTER, "tenant=ml" + WINDOW))
        .isEqualTo(positions(HELD, ENDS, ENDED, REFUSED));
    assertThat(proved(CLUSTER, "shareId=" + Cluster.shareId(HELD) + WINDOW))
        .isEqualTo(positions(HELD));
    assertThat(proved(CLUSTER, "shareId=" + Cluster.shareId(GONE_BEFORE) + WINDOW)).isEmpty();
    assertThat(proved(CLUSTER, "tenant=ml&from=2999-01-01")).isEqualTo(positions(HELD, AFTER));
  }

  @Test
  void withoutAWindowItHoldsTheWholeStory() {
    assertThat(proved(CLUSTER, "shareId=" + Cluster.shareId(GONE_BEFORE)))
        .isEqualTo(positions(GONE_BEFORE, GONE));
    assertThat(proved(CLUSTER, "device=gpu-0"))
        .hasSize(10)
        .startsWith(SLICE)
        .endsWith(AFTER.position());
  }

  @Test
  void aLimitedCallerGetsOnlyItsOwnEvents() {
    Cluster web = Audited.asAuditor(CLUSTER, "tenant", "web");
    assertThat(proved(web, "device=gpu-0")).isEqualTo(positions(OTHER_HELD, OTHER_NEW));
    assertThat(proved(web, "device=gpu-0" + WINDOW)).isEqualTo(positions(OTHER_HELD, OTHER_NEW));
    String foreign = Cluster.shareId(HELD);
    assertThat(
            Audited.text(web, "/evidence?shareId=" + foreign + WINDOW).replace(foreign, "unknown"))
        .isEqualTo(Audited.text(web, "/evidence?shareId=unknown" + WINDOW));
    expectProblem(403, "Forbidden", web.query("/evidence?tenant=ml"));
  }

  @Test
  void theVerbsProveWhatIsSoundAndNameWhatIsNot() throws IOException {
    Cli cli = new Cli(folder);
    Cluster cluster = cli.cluster();
    expect(200, cluster.apply(Manifests.fleet(Manifests.sharedGpu("gpu-0", "40Gi"))));
    String key = Files.writeString(folder.resolve("key"), cli.out("key")).toString();
    String old =
        Files.writeString(folder.resolve("old"), cli.out("checkpoint --key", key)).toString();
    long grant = expect(201, cluster.allocate("ml", Manifests.claim("job", "1Gi"))).position();
    String bundle = folder.resolve("bundle").toString();

    assertThat(cli.run("evidence --tenant ml", bundle).err()).startsWith("Saved 1 event.");
    assertThat(cli.out("verify --bundle", bundle, "--key", key))
        .contains("ml/job on node-a", "Proved: this event is");
    String event =
        Files.writeString(folder.resolve("event"), Files.readAllLines(Path.of(bundle)).get(2))
            .toString();
    assertThat(cli.out("proof --event", event, "--key", key))
        .contains("Proved: event " + grant)
        .isEqualTo(cli.out("proof --position " + grant + " --key", key));
    assertThat(cli.out("proof --since", old, "--key", key))
        .startsWith("Proved: the " + grant + " events");
    assertThat(cli.run("proof --position 0").err()).contains("the key is the server's own word");
    assertThat(cli.json("proof --position 0").get("hashes"))
        .isEqualTo(cluster.query("/proofs/inclusion?position=0").json().get("hashes"));
    fails(
        cli.run("proof --event", event, "--checkpoint", old),
        "is not in the checkpoint, which ends at position " + (grant - 1));
    String foreign =
        Files.writeString(folder.resolve("foreign"), Audited.text(CLUSTER, "/key")).toString();
    fails(cli.run("checkpoint --key", foreign), "That is another cluster");

    Tables tables = Audited.tables(cluster);
    tables.editEvent(grant, "\"job\"", "\"bob\"");
    cli.out("evidence --tenant ml", bundle);
    fails(
        cli.run("verify --bundle", bundle, "--key", key),
        "the event at position " + grant + " is not what was signed");
    fails(
        cli.run("proof --position " + grant), "event " + grant + " is not the one that was signed");
    tables.change(
        "update ledger.events set hashes = sha256(body) where cluster_id = :cluster and position = "
            + grant);
    fails(cli.run("proof --since", old), "the log does not continue");
  }

  @Test
  void aBundleIsWholeOrBreaksOff() throws IOException {
    Cli cli = new Cli(folder);
    Cluster cluster = cli.cluster();
    String changes =
        IntStream.range(1, 251)
            .mapToObj(
                i ->
                    Manifests.slice("node-a", i, Manifests.sharedGpu("gpu-0", i + "Gi"))
                        .replace("{name: node-a}", "{name: s" + i + "}")
                        .replace("{name: node-a,", "{name: p" + i + ","))
            .collect(Collectors.joining());
    long last = expect(200, cluster.apply(changes)).position();
    Path bundle = folder.resolve("bundle");
    cli.out("evidence --device gpu-0", bundle.toString());
    String key = Files.writeString(folder.resolve("key"), cli.out("key")).toString();
    assertThat(cli.out("verify --bundle", bundle.toString(), "--key", key))
        .contains("Proved: these 250 events");
    String whole = Files.readString(bundle);

    // No proof of the first 200 events needs this row, so they are sent before it is missed.
    Audited.tables(cluster)
        .change(
            "delete from ledger.events where cluster_id = :cluster and position = " + (last - 20));
    assertThatThrownBy(() -> cluster.query("/evidence?device=gpu-0"))
        .isInstanceOf(UncheckedIOException.class);
    Cli.Outcome broken = cli.run("evidence --device gpu-0", bundle.toString());
    assertThat(broken)
        .isEqualTo(
            new Cli.Outcome(
                4,
                "",
                "error: the bundle broke off: event "
                    + (last - 20)
                    + " is missing from the log\n"));
    assertThat(Files.readString(bundle)).isEqualTo(whole);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("bundle", "key");
  }

  @Test
  void aBundleTakesEventsUpToItsLimit() throws SQLException {
    try (Connection connection = LEDGER.database().asOwner().getConnection()) {
      // Never committed: a view with more holders than one read takes, and then many events.
      connection.setAutoCommit(false);
      SingleConnectionDataSource database = new SingleConnectionDataSource(connection, true);
      JdbcClient sql = JdbcClient.create(database);
      sql.sql(
              """
          insert into views.shares select copy.* from generate_series(0, 10000) at,
            views.shares held,
            jsonb_populate_record(held, jsonb_build_object('view_id', -1, 'id', at, 'from_position', at)) copy
          where held.id = ?
          """)
          .param(Cluster.shareId(HELD))
          .update();
      sql.sql(
              """
          insert into views.postings (view_id, term, last_position, positions)
          select -1, 'tenant:ml', max(at), array_agg(at order by at) from generate_series(0, 100000) at group by at / 100
          """)
          .update();
      LiveView view = new LiveView(new ClusterHead(0, "none", "none", 100_001), -1, 100_000, null);
      LongFunction<Selection> upTo =
          last ->
              Selection.of(
                  new Reading(
                      sql,
                      new EventLog(database),
                      view,
                      new Moments.Window(10_001, 10_000, last, null)),
                  new Filters(Map.of(), new Scope(Set.of("ml"))));

      assertThat(upTo.apply(99_999).positions())
          .isEqualTo(LongStream.range(0, 100_000).boxed().toList());
      assertThatThrownBy(() -> upTo.apply(100_000)).hasMessageContaining("at most 100000 events");
    }
  }

  private static void fails(Cli.Outcome outcome, String message) {
    assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(1);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.out()).doesNotContain("Proved");
  }

  /** The positions in a bundle, each of which must have its row's bytes and a proof that holds. */
  private static List<Long> proved(Cluster caller, String query) {
    List<byte[]> lines =
        Audited.text(caller, "/evidence?" + query)
            .lines()
            .map(line -> line.getBytes(UTF_8))
            .toList();
    Bundle.Header header = Bundle.Header.parse(lines.get(0));
    assertThat(SignedCheckpoint.parse(header.checkpoint()).checkpoint()).isEqualTo(TREE);
    assertThat(lines).hasSize(1 + 2 * (int) header.events());
    List<Long> positions = new ArrayList<>();
    for (int i = 1; i < lines.size(); i += 2) {
      Bundle.Proof proof = Bundle.Proof.parse(lines.get(i));
      assertThat(lines.get(i + 1)).isEqualTo(EVENTS.get((int) proof.position()));
      assertThat(
              Proofs.includes(
                  TREE, proof.position(), Hash.ofLeaf(lines.get(i + 1)), proof.hashes()))
          .isTrue();
      positions.add(proof.position());
    }
    return positions;
  }

  private static Reply allocate(String tenant, String claim) {
    return expect(201, CLUSTER.allocate(tenant, Manifests.claim(claim, "1Gi")));
  }

  private static List<Long> positions(Reply... commands) {
    return Stream.of(commands).map(Reply::position).toList();
  }

  private static String time(Reply command) {
    return JsonMapper.shared()
        .readTree(EVENTS.get((int) command.position()))
        .get("time")
        .asString();
  }
}
