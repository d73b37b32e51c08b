package dev.shareledger.e2e.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.openapi.Contract;
import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.support.Cluster;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The history of partitions, rules, the queue and adopted shares, against a plain fold. */
class RacksHistoryIT {
  private static final Cluster CLUSTER = RandomRacks.shared().cluster();
  private static final List<JsonNode> EVENTS = RandomRacks.shared().events();
  private static final PlainFold FOLD = new PlainFold(EVENTS);

  @Test
  void thePastHasEveryKindOfEventAndShare() {
    assertThat(EVENTS)
        .map(RandomHistory::type)
        .contains(
            "cluster.configured",
            "claim.applied",
            "claim.queued",
            "claim.earmarked",
            "claim.withdrawn",
            "devicetaintrule.applied",
            "devicetaintrule.deleted",
            "resourceclaimtemplate.applied");
    assertThat(EVENTS).anyMatch(event -> event.get("data").has("queuedAt"));
    List<ObjectNode> shares = FOLD.shares.stream().map(PlainShare::json).toList();
    assertThat(shares)
        .anyMatch(share -> share.has("adminAccess"))
        .anyMatch(share -> share.has("counters"))
        .anyMatch(share -> !share.has("node"));
    assertThat(shares.stream().map(share -> share.get("id")).distinct().count())
        .isLessThan(shares.size());
  }

  @Test
  void everyFilterFindsItsEvents() {
    for (String filter : new TreeSet<>(FOLD.terms.stream().flatMap(Set::stream).toList())) {
      assertThat(CLUSTER.audit("/events?" + filter))
          .as(filter)
          .map(event -> Integer.parseInt(event.get("sequence").asString()))
          .isEqualTo(
              IntStream.range(0, EVENTS.size())
                  .filter(at -> FOLD.terms.get(at).contains(filter))
                  .boxed()
                  .toList());
    }
  }

  @Test
  void everyShareIsListedAsItWasGranted() {
    assertThat(CLUSTER.audit("/shares?limit=7"))
        .isEqualTo(FOLD.shares.stream().map(PlainShare::json).toList());
  }

  @Test
  void aDiffIsTheSameInPagesOfAnySizeAndKindByKind() {
    for (int from : List.of(0, EVENTS.size() / 2)) {
      String path = "/diff?fromPosition=" + from;
      List<JsonNode> all = CLUSTER.audit(path + "&limit=1000");
      assertThat(CLUSTER.audit(path + "&limit=1")).isEqualTo(all);
      for (String kind :
          List.of("Device", "CounterSet", "DeviceTaintRule", "ResourceClaimTemplate", "Share")) {
        assertThat(CLUSTER.audit(path + "&kind=" + kind))
            .isEqualTo(
                all.stream().filter(change -> change.get("kind").asString().equals(kind)).toList());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "diff,/diff?",
    "listShares,/shares?",
    "listCapacity,/capacity?",
    "listCapacity,/capacity?groupBy=node&",
    "listFindings,/findings?"
  })
  void answersAreAsDescribed(String operation, String path) {
    for (int at = 10; at < EVENTS.size(); at += 25) {
      String moment =
          operation.equals("diff") ? "fromPosition=" + at / 3 + "&toPosition=" : "atPosition=";
      Contract.check(Described.operation(operation), 200, CLUSTER.query(path + moment + at));
    }
  }
}
