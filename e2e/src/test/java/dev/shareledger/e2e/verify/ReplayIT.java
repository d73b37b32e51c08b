package dev.shareledger.e2e.verify;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.audit.RandomRacks;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An export replayed on a laptop agrees with the server's views, which are made by other code. */
class ReplayIT {
  private static final RandomHistory HISTORY = RandomHistory.shared();

  @TempDir static Path home;
  private static Cli cli;
  private static Path export;

  private final Random random = new Random(RandomHistory.SEED);

  @BeforeAll
  static void export() throws IOException {
    cli = new Cli(home, TestLedger.shared(), HISTORY.cluster().name());
    export =
        Files.writeString(
            home.resolve("log.jsonl"),
            expect(200, HISTORY.cluster().query("/export?size=" + HISTORY.events().size())).text());
  }

  private int anyPosition() {
    return random.nextInt(HISTORY.events().size());
  }

  /** The server's capacity has more fields, which are derived from these. */
  private static JsonNode comparable(JsonNode device) {
    ObjectNode copy =
        ((ObjectNode) device.deepCopy())
            .retain(
                "node",
                "nodeSelector",
                "allNodes",
                "driver",
                "pool",
                "device",
                "deviceUuid",
                "shareable",
                "shares",
                "capacity");
    copy.get("capacity")
        .forEach(amounts -> ((ObjectNode) amounts).retain("total", "allocated", "free"));
    return copy;
  }

  private int assertSameState(String flags, String query) {
    JsonNode state = cli.json("replay --export " + export + " " + flags);
    assertThat(state.get("shares"))
        .as(flags)
        .containsExactlyElementsOf(HISTORY.cluster().audit("/shares?" + query));
    assertThat(state.get("capacity"))
        .as(flags)
        .containsExactlyElementsOf(
            HISTORY.cluster().audit("/capacity?" + query).stream()
                .map(ReplayIT::comparable)
                .toList());
    return state.get("shares").size();
  }

  @Test
  void onTheStateAtAnyPositionOrTime() {
    int shares = 0;
    for (int round = 0; round < 8; round++) {
      int position = anyPosition();
      Instant time = HISTORY.time(anyPosition()).minusNanos(1000L * random.nextInt(2));
      shares += assertSameState("--at-position " + position, "atPosition=" + position);
      shares += assertSameState("--node node-b --at " + time, "node=node-b&at=" + time);
    }
    assertThat(shares).isGreaterThan(8);
  }

  @Test
  void onADevicesHoldersOverAnyWindow() {
    List<JsonNode> all = HISTORY.cluster().audit("/shares");
    int shares = 0;
    for (int round = 0; round < 12; round++) {
      JsonNode share = all.get(random.nextInt(all.size()));
      String device =
          share
              .path(round % 2 == 0 ? "device" : "deviceUuid")
              .asString(share.get("device").asString());
      List<Instant> window =
          Stream.of(anyPosition(), anyPosition()).sorted().map(HISTORY::time).toList();
      JsonNode held =
          cli.json(
                  "replay --export %s --device %s --from %s --to %s"
                      .formatted(export, device, window.get(0), window.get(1)))
              .get("shares");
      assertThat(held)
          .containsExactlyElementsOf(
              HISTORY
                  .cluster()
                  .audit(
                      "/shares?device=%s&from=%s&to=%s"
                          .formatted(device, window.get(0), window.get(1))));
      shares += held.size();
    }
    assertThat(shares).isGreaterThan(12);
  }

  @Test
  void onPartitionsAdminAccessAndAdoptedSharesButForWhatIsFree() throws IOException {
    Cluster racks = RandomRacks.shared().cluster();
    List<JsonNode> events = RandomRacks.shared().events();
    eventually(() -> expect(200, racks.query("/checkpoint?atLeast=" + (events.size() - 1))));
    Path file =
        Files.writeString(
            home.resolve("racks.jsonl"),
            expect(200, racks.query("/export?size=" + events.size())).text());
    for (int at = 10; at < events.size(); at += 30) {
      JsonNode state = cli.json("replay --export " + file + " --at-position " + at);
      List<JsonNode> served =
          racks.audit("/capacity?atPosition=" + at).stream().map(ReplayIT::comparable).toList();
      Stream.concat(served.stream(), state.get("capacity").valueStream())
          .forEach(device -> ((ObjectNode) device.at("/capacity/memory")).remove("free"));

      assertThat(state.get("capacity")).containsExactlyElementsOf(served);
      assertThat(state.get("shares"))
          .containsExactlyElementsOf(racks.audit("/shares?atPosition=" + at));
    }
    assertThat(column(cli.json("replay --export " + file).get("pending"), "/claim"))
        .contains("later")
        .containsExactlyElementsOf(
            column(
                racks.list("/claims").stream()
                    .filter(
                        claim ->
                            claim
                                .at("/status/ledger/state")
                                .asString("")
                                .matches("Pending|Waiting"))
                    .toList(),
                "/metadata/name"));

    JsonNode verdict = new Cli(home, TestLedger.shared(), racks.name()).json("verify");
    assertThat(verdict.at("/grants/count").asLong())
        .isEqualTo(
            events.stream()
                .filter(
                    event ->
                        event.at("/data/claim").isObject()
                            && !event.at("/data/charges").isEmpty()
                            && event.at("/data/basis").asString("").equals("decided"))
                .count());
    assertThat(verdict.at("/grantsMadeElsewhere").toString())
        .contains("only one holder", "the counter card/memory", "no slice offered");
  }

  @Test
  void andNoGrantOfThatEventfulPastExceededCapacity() {
    Cluster.eventually(
        () ->
            expect(
                200,
                HISTORY.cluster().query("/checkpoint?atLeast=" + (HISTORY.events().size() - 1))));
    long grants = HISTORY.events().stream().filter(ReplayIT::raisesACharge).count();
    assertThat(cli.json("verify").at("/grants/count").asLong()).isEqualTo(grants);
  }

  private static boolean raisesACharge(JsonNode event) {
    int position = Integer.parseInt(event.get("sequence").asString());
    return event
        .at("/data/charges")
        .valueStream()
        .anyMatch(charge -> amountOf(charge).exceeds(before(charge, position)));
  }

  private static Quantity before(JsonNode charge, int position) {
    return HISTORY.events().stream()
        .limit(position)
        .flatMap(event -> event.at("/data/charges").valueStream())
        .filter(
            other ->
                Stream.of("holder", "resource")
                    .allMatch(name -> other.get(name).equals(charge.get(name))))
        .map(ReplayIT::amountOf)
        .reduce(Quantity.ZERO, (earlier, later) -> later);
  }

  private static Quantity amountOf(JsonNode charge) {
    return Quantity.parseStored(charge.get("amount").asString());
  }
}
