package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Starts from a ledger that is right, and plants one fault in each test. */
class VerifierTest implements Verifier.Source {
  private final Commands acknowledged = new Commands();
  private final List<Json> events = new ArrayList<>();
  private final List<Json> shares = new ArrayList<>();
  private final List<Json> devices = new ArrayList<>(Collections.nCopies(8, device("0")));

  @BeforeEach
  void oneShareAllocatedAndReleased() {
    acknowledged.allocations().add("a", "s1");
    acknowledged.releases().add("a", "s1");
    events.add(event(0, "cluster.created", Json.object(), ""));
    events.add(event(1, "share.allocated", Json.object("name", "a"), "s1"));
    events.add(event(2, "share.released", "a", "s1"));
    shares.add(Json.object("id", "s1", "claim", "a", "state", "Released"));
  }

  @Test
  void acceptsALedgerThatHoldsWhatWasAcknowledged() {
    assertThat(faults()).isEmpty();
  }

  @Test
  void findsAnAcknowledgedCommandThatWasLost() {
    acknowledged.refusals().add("b", "");

    assertThat(faults())
        .containsExactly(
            "events of the load in the log: 2, but there should be 3",
            "/events has 0 refusals, but 1 were acknowledged");
  }

  @Test
  void findsACommandThatWasRecordedTwice() {
    events.add(event(3, "share.released", "a", "s1"));

    assertThat(faults()).contains("/events has 2 releases, but 1 were acknowledged");
  }

  @Test
  void findsAShareOtherThanTheOneAcknowledged() {
    shares.set(0, Json.object("id", "s2", "claim", "a", "state", "Released"));

    assertThat(faults())
        .containsExactly("/shares has 1 shares, but not the ones that were acknowledged");
  }

  @Test
  void findsEventsOutOfSequence() {
    Collections.swap(events, 1, 2);

    assertThat(faults())
        .containsExactly("events out of sequence in /events: 2, but there should be 0");
  }

  @Test
  void findsAReleaseThatTheViewsMissed() {
    shares.set(0, Json.object("id", "s1", "claim", "a", "state", "Allocated"));
    devices.set(0, device("10Gi"));

    assertThat(faults())
        .containsExactly(
            "shares still held in /shares: 1, but there should be 0",
            "devices still in use in /capacity: 1, but there should be 0");
  }

  @Test
  void acceptsAWholeLifeOnAWatchedNode() {
    wholeLife();

    assertThat(faults()).isEmpty();
  }

  @Test
  void findsAReleaseThatDidNotWaitForTheDriver() {
    wholeLife();
    events.set(7, event(7, "share.enforced", "b", "s2"));

    assertThat(faults())
        .containsExactly(
            "/events has 2 enforced shares, but 1 were acknowledged",
            "/events has 0 releasing shares, but 1 were acknowledged");
  }

  @Test
  void findsALaterHeartbeatThatWasRecorded() {
    wholeLife();
    addNodeEvent("node.watched");

    assertThat(faults()).contains("/events has 2 first heartbeats, but 1 were acknowledged");
  }

  @Test
  void aNodeMayBeLostOnlyAfterTheLoad() {
    addNodeEvent("node.lost");

    assertThat(faults()).contains("node.lost events in /events: 1, but there should be 0");
    assertThat(new Verifier(this, acknowledged).verify(0, 2, 1)).isEmpty();
  }

  @Test
  void findsAnyOtherEventAfterTheLoad() {
    addNodeEvent("node.fenced");

    assertThat(new Verifier(this, acknowledged).verify(0, 2, 1))
        .contains("node.fenced events in /events: 1, but there should be 0");
  }

  private void wholeLife() {
    acknowledged.watches().add("n", "");
    addNodeEvent("node.watched");
    Stream.of(
            acknowledged.allocations(),
            acknowledged.enforcements(),
            acknowledged.endings(),
            acknowledged.releases())
        .forEach(tally -> tally.add("b", "s2"));
    events.add(event(4, "share.allocated", Json.object("name", "b"), "s2"));
    for (String type :
        List.of("share.enforced", "allocation.ended", "share.releasing", "share.released")) {
      events.add(event(events.size(), type, "b", "s2"));
    }
    shares.add(Json.object("id", "s2", "claim", "b", "state", "Released"));
  }

  private void addNodeEvent(String type) {
    events.add(
        Json.object(
            "sequence",
            "%020d".formatted(events.size()),
            "type",
            "dev.shareledger." + type + ".v1",
            "data",
            Json.object("node", "n")));
  }

  @Override
  public long position() {
    return events.size() - 1;
  }

  @Override
  public void read(String view, long atLeast, Consumer<Json> items) {
    Map.of("events", events, "shares", shares, "capacity", devices).get(view).forEach(items);
  }

  private List<String> faults() {
    return new Verifier(this, acknowledged)
        .verify(0, new Workload(1, 1, Duration.ZERO, Duration.ZERO));
  }

  private static Json event(int position, String type, Object claim, String shareId) {
    return Json.object(
        "sequence", "%020d".formatted(position),
        "type", "dev.shareledger." + type + ".v1",
        "data", Json.object("claim", claim, "shares", List.of(Json.object("id", shareId))));
  }

  private static Json device(String allocated) {
    return Json.object("capacity", Json.object("memory", Json.object("allocated", allocated)));
  }
}
