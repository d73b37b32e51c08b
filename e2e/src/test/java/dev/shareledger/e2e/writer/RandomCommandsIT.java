package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.gibibytes;
import static dev.shareledger.e2e.support.Manifests.GPU_CLASS;
import static dev.shareledger.e2e.support.Manifests.node;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestDatabase;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.manifests.ManifestWriter;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Random commands, several at a time, while commits fail, go unconfirmed or arrive late. */
class RandomCommandsIT {
  private static final int STEPS = Integer.getInteger("steps", 80);
  private static CommitSaboteur saboteur;
  private static TestLedger ledger;
  private static TestDatabase database;

  private final LogChecker log = new LogChecker();
  private final Map<RandomCommands.Request, Reply> answers = new LinkedHashMap<>();
  private final Set<CommitSaboteur.Fault> struck = new HashSet<>();
  private Cluster cluster;
  private Tables tables;

  @BeforeAll
  static void start() throws IOException {
    database = Infrastructure.shared().newDatabase();
    saboteur = new CommitSaboteur(database.url());
    ledger =
        TestLedger.start(
            Map.of(
                "shareledger.database.url",
                saboteur.url(),
                "shareledger.ledger.snapshot-events",
                7));
  }

  @AfterAll
  static void stop() throws IOException {
    ledger.close();
    saboteur.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void theInvariantsHoldAndReplayLiveStateAndViewsAgree(long seed) throws Exception {
    Random random = new Random(seed);
    RandomCommands commands = new RandomCommands(random);
    cluster = Cluster.with(ledger, GPU_CLASS + node("node-a") + node("node-b") + commands.slices());
    tables = Tables.of(database, cluster);

    for (int step = 0; step < STEPS; step++) {
      List<RandomCommands.Request> burst =
          Stream.generate(commands::next).limit(1 + random.nextInt(4)).toList();
      int fault = random.nextInt(8);
      run(burst, fault < 3 ? CommitSaboteur.Fault.values()[fault] : null, random.nextBoolean());
      checkStep(burst);
      repeat(List.copyOf(answers.keySet()).get(random.nextInt(answers.size())));
    }

    assertThat(struck).containsExactlyInAnyOrder(CommitSaboteur.Fault.values());
    assertThat(answers.values().stream().map(Reply::status)).contains(200, 201, 409);
    checkReplay();
    List<JsonNode> views = checkViews();
    tables.forgetViews();
    assertThat(checkViews()).as("the views, built again").isEqualTo(views);
  }

  private void run(
      List<RandomCommands.Request> burst, CommitSaboteur.Fault fault, boolean lateBeforeRetry)
      throws IOException {
    saboteur.spoilNextCommit(fault);
    List<Reply> replies = Together.run(burst.size(), i -> burst.get(i).sendTo(cluster));
    if (!saboteur.disarm() && fault != null) {
      struck.add(fault);
      assertThat(replies.stream().map(Reply::status)).as("an unconfirmed commit").contains(503);
    }
    if (lateBeforeRetry) {
      saboteur.deliverLate();
    }
    for (int i = 0; i < burst.size(); i++) {
      RandomCommands.Request request = burst.get(i);
      answers.put(request, replies.get(i));
      if (replies.get(i).status() == 503) {
        eventually(
            () ->
                assertThat(
                        answers.compute(request, (same, old) -> request.sendTo(cluster)).status())
                    .isNotEqualTo(503));
      }
    }
    saboteur.deliverLate();
  }

  private void checkStep(List<RandomCommands.Request> burst) throws Exception {
    for (byte[] event : tables.eventsFrom(log.size())) {
      log.add(event);
    }
    burst.forEach(
        request -> checkAnswer(request, answers.get(request), log.eventOf(request.key())));
    Map<String, LogChecker.Grant> live = new HashMap<>();
    for (JsonNode claim : cluster.list("/claims")) {
      String name =
          claim.at("/metadata/namespace").asString() + "/" + claim.at("/metadata/name").asString();
      for (int i = 0; i < claim.at("/status/ledger/shares").size(); i++) {
        JsonNode share = claim.at("/status/ledger/shares/" + i);
        live.put(
            share.get("id").asString(),
            grant(name, share, claim.at("/status/allocation/devices/results/" + i).has("shareID")));
      }
    }
    assertThat(live).as("the live state").isEqualTo(log.live());
  }

  private void checkAnswer(RandomCommands.Request request, Reply reply, JsonNode event) {
    assertThat(reply.status()).as("%s", reply).isIn(200, 201, 404, 409);
    assertThat(reply.position()).as("%s", reply).isLessThan(log.size());
    boolean changed =
        !request.path().contains("dryRun")
            && (reply.status() == 201
                || reply.status() == 409
                || reply.text().matches(".*\"(released|created|configured)\".*")
                || (request.path().startsWith("/resourceslices") && reply.status() == 200));
    assertThat(event != null).as("%s was recorded as %s", reply, event).isEqualTo(changed);
    if (changed) {
      assertThat(Long.parseLong(event.get("sequence").asString())).isEqualTo(reply.position());
    }
    if (changed && reply.status() == 201) {
      assertThat(column(event.at("/data/shares"), "/id"))
          .isEqualTo(column(reply.json().at("/status/ledger/shares"), "/id"));
    }
  }

  private void repeat(RandomCommands.Request request) {
    if (!request.path().contains("dryRun")) {
      assertThat(request.sendTo(cluster).text()).isEqualTo(answers.get(request).text());
    }
  }

  private static LogChecker.Grant grant(String claim, JsonNode share, boolean shared) {
    return new LogChecker.Grant(
        claim,
        share.get("pool").asString() + "/" + share.get("device").asString(),
        gibibytes(share.at("/granted/memory")),
        shared);
  }

  private void checkReplay() {
    ClusterState replayed = new ClusterState();
    for (byte[] bytes : tables.eventsFrom(0)) {
      RecordedEvent recorded = EventReader.CURRENT.read(bytes);
      replayed.apply(recorded.event(), recorded.envelope().stamp());
    }
    assertThat(replayed.position()).isEqualTo(cluster.position()).isEqualTo(log.size() - 1);
    Stream<byte[]> claims =
        replayed.claims().all().stream()
            .map(claim -> LedgerJson.write(out -> ManifestWriter.write(out, claim, false)));
    Stream<byte[]> objects =
        replayed.inventory().all().stream()
            .map(object -> LedgerJson.write(out -> ManifestWriter.write(out, object)));
    assertThat(Stream.concat(claims, objects).map(JsonMapper.shared()::readTree))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("/claims", "/nodes", "/deviceclasses", "/resourceslices")
                .flatMap(path -> cluster.list(path).stream())
                .map(object -> withoutCount(object, replayed))
                .toList());
  }

  /** A node's count of shares is no part of the stored object, so it is compared apart. */
  private static JsonNode withoutCount(JsonNode object, ClusterState replayed) {
    if (object.get("kind").asString().equals("Node")) {
      JsonNode ledger = ((ObjectNode) object.get("status")).remove("ledger");
      assertThat(ledger.get("shares").asInt())
          .isEqualTo(replayed.claims().sharesOn(object.at("/metadata/name").asString()));
    }
    return object;
  }

  /** Returns all that the views show. */
  private List<JsonNode> checkViews() {
    List<JsonNode> shares = cluster.audit("/shares");
    assertThat(column(shares, "/id")).containsExactlyInAnyOrderElementsOf(log.everGranted());
    Map<String, LogChecker.Grant> held = new HashMap<>();
    for (JsonNode share : cluster.audit("/shares?state=Allocated")) {
      String claim = share.get("tenant").asString() + "/" + share.get("claim").asString();
      held.put(share.get("id").asString(), grant(claim, share, share.get("shared").asBoolean()));
    }
    assertThat(held).isEqualTo(log.live());
    List<JsonNode> devices = cluster.audit("/capacity");
    Map<String, List<Long>> capacity = new HashMap<>();
    for (JsonNode device : devices) {
      JsonNode memory = device.at("/capacity/memory");
      capacity.put(
          device.get("pool").asString() + "/" + device.get("device").asString(),
          List.of(gibibytes(memory.get("total")), gibibytes(memory.get("allocated"))));
    }
    assertThat(capacity).isEqualTo(log.capacity());
    List<JsonNode> events = cluster.audit("/events");
    assertThat(events)
        .isEqualTo(tables.eventsFrom(0).stream().map(JsonMapper.shared()::readTree).toList());
    return Stream.of(shares, devices, events).flatMap(List::stream).toList();
  }
}
