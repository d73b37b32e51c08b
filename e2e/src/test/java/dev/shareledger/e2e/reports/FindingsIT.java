package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.steppedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FindingsIT {
  static List<Past> pasts() {
    return Past.all();
  }

  /** What is wrong at a moment, and its figures. */
  private static Map<String, String> wrong(Moment moment) {
    Map<String, String> wrong = new TreeMap<>();
    Map<String, Moment.Card> cards = moment.cards(true);
    moment
        .held()
        .forEach(
            (device, amounts) ->
                amounts.forEach(
                    (name, amount) -> {
                      BigDecimal total =
                          cards.containsKey(device)
                              ? cards.get(device).totals().getOrDefault(name, BigDecimal.ZERO)
                              : amount;
                      if (amount.compareTo(total) > 0) {
                        wrong.put("Overcommit " + device + " " + name, amount + " of " + total);
                      }
                    }));
    moment
        .shares()
        .forEach(
            (id, share) -> {
              String holder =
                  share.tenant()
                      + "/"
                      + share.claim().get("name").asString()
                      + " on "
                      + share.node();
              Moment.Card card = cards.get(share.device());
              if (card == null
                  || !Objects.equals(card.attribute("uuid"), share.text("deviceUuid"))) {
                wrong.put("DeviceVanished " + share.device() + " " + id, holder);
              }
              JsonNode life = share.share().path("life");
              Stream.concat(
                      life.path("flags").valueStream().map(JsonNode::asString),
                      Stream.of("Stranded").filter(kind -> life.has("lostAt")))
                  .forEach(kind -> wrong.put(kind + " " + share.device() + " " + id, holder));
            });
    addConflicts(moment, wrong);
    return wrong;
  }

  private static void addConflicts(Moment moment, Map<String, String> wrong) {
    Map<String, Moment.Card> cards = moment.cards(true);
    for (Moment.Share share : moment.shares().values()) {
      Moment.Card card = cards.get(share.device());
      int holders = moment.sharesOn(share.device()).size();
      if (holders > 1
          && (share.isWhole()
              || (card != null && !card.device().get("allowMultipleAllocations").asBoolean()))) {
        wrong.put("DoubleAllocation " + share.device() + " holders", "" + holders);
      }
    }
    Map<String, BigDecimal> totals = moment.counterTotals(true);
    moment
        .countersTaken(true, List.of())
        .forEach(
            (counter, taken) -> {
              if (taken.compareTo(totals.getOrDefault(counter, taken)) > 0) {
                wrong.put("CounterOvercommit " + counter, taken + " of " + totals.get(counter));
              }
            });
  }

  private static String figures(JsonNode finding) {
    Function<String, String> text = name -> finding.path(name).asString("");
    if (finding.has("total")) {
      return text.apply("capacity")
          + text.apply("counter")
          + ": "
          + Moment.amount(finding.get("allocated"))
          + " of "
          + Moment.amount(finding.get("total"));
    }
    return finding.has("shareId")
        ? text.apply("shareId")
            + ": "
            + text.apply("tenant")
            + "/"
            + text.apply("claim")
            + " on "
            + text.apply("node")
        : "holders: " + text.apply("detail").replaceFirst(".*but has (\\d+):.*", "$1");
  }

  private static String describe(JsonNode finding) {
    Function<String, String> text = name -> finding.get(name).asString();
    String place =
        Stream.of("kind", "driver", "pool", "device")
            .filter(finding::has)
            .map(text)
            .collect(Collectors.joining(" "));
    return place
        + " "
        + figures(finding)
        + " since "
        + finding.at("/cause/position")
        + " at "
        + text.apply("since")
        + " for "
        + finding.get("ageSeconds")
        + " by "
        + finding.at("/cause/actor");
  }

  @ParameterizedTest
  @MethodSource("pasts")
  void findingsAgreeWithAFoldWhereverTheyChange(Past past) {
    Random random = new Random(RandomHistory.SEED);
    Map<String, Integer> since = new HashMap<>();
    Map<String, String> before = Map.of();
    Set<String> kinds = new HashSet<>();
    for (int position = 0; position < past.moments().size(); position++) {
      Moment moment = past.moments().get(position);
      Map<String, String> wrong = wrong(moment);
      since.keySet().retainAll(wrong.keySet());
      List<String> expected = new ArrayList<>();
      for (String key : wrong.keySet()) {
        since.putIfAbsent(key, position);
        Moment cause = past.moments().get(since.get(key));
        Instant began =
            key.startsWith("Leak")
                ? Instant.parse(cause.event().at("/data/shares/0/life/releasingSince").asString())
                : cause.time();
        expected.add(
            key
                + ": "
                + wrong.get(key)
                + " since "
                + since.get(key)
                + " at "
                + began
                + " for "
                + Duration.between(began, moment.time()).toSeconds()
                + " by "
                + cause.event().get("actor"));
      }
      if (!wrong.equals(before) || random.nextInt(20) == 0) {
        List<JsonNode> shown =
            past.cluster()
                .audit("/findings?limit=" + (3 + random.nextInt(6)) + "&atPosition=" + position);
        assertThat(shown)
            .as("at %d", position)
            // LivesIT has those that are about no share of the ledger's.
            .filteredOn(finding -> finding.has("pool"))
            .map(FindingsIT::describe)
            .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(shown).map(finding -> finding.at("/cause/position").asLong()).isSorted();
        kinds.addAll(column(shown, "/kind"));
      }
      before = wrong;
    }
    assertThat(kinds).contains("Overcommit", "DeviceVanished");
    if (past.name().equals("history")) {
      assertThat(kinds).contains("Stranded", "NeverUsed");
    } else if (past.name().equals("racks")) {
      assertThat(kinds).contains("DoubleAllocation", "CounterOvercommit");
    }
  }

  @Test
  void aFindingKeepsItsCauseUntilThatIsGone() {
    TestLedger ledger = TestLedger.shared();
    Cluster cluster =
        Cluster.with(ledger, fleet(sharedGpu("gpu-0", "40Gi"), steppedGpu("gpu-1", "40Gi", "1Gi")));
    List.of("a", "b", "c", "d")
        .forEach(name -> expect(201, cluster.allocate("web", claim(name, "10Gi"))));
    expect(201, cluster.allocate("ml", claim("train", "5Gi")));
    expect(201, cluster.allocate("web", claim("secret", "5Gi")));
    long shrunk =
        expect(
                200,
                cluster.send(
                    "POST",
                    "/apply?reason=web+broke+it",
                    slice("node-a", 2, sharedGpu("gpu-0", "20Gi"))))
            .position();
    expect(200, cluster.release("web", "a"));

    JsonNode overcommit = cluster.audit("/findings?kind=Overcommit").get(0);
    assertThat(overcommit.get("detail").asString())
        .isEqualTo("gpu-0 on node-a has 20Gi of memory, but 30Gi is granted: 10Gi too much.");
    assertThat(overcommit.get("cause"))
        .isEqualTo(
            JsonMapper.shared()
                .readTree(
                    """
        {"position": %d, "time": %s, "type": "resourceslice.applied", "subject": "resourceslices/node-a", "actor": "admin", "reason": "web broke it"}
        """
                        .formatted(shrunk, overcommit.get("since"))));
    assertThat(
            column(cluster.audit("/findings?device=UUID-gpu-1&node=node-a&pool=node-a"), "/claim"))
        .containsExactlyInAnyOrder("train", "secret");
    assertThat(cluster.audit("/findings?node=node-b")).isEmpty();
    Instant later = Instant.parse(overcommit.get("since").asString()).plusSeconds(90);
    assertThat(column(cluster.audit("/findings?at=" + later), "/ageSeconds"))
        .containsExactly("90", "90", "90");
    eventually(
        () ->
            assertThat(ledger.admin().get("/actuator/prometheus").text())
                .contains(
                    "shareledger_findings{cluster=\""
                        + cluster.name()
                        + "\",kind=\"DeviceVanished\"} 2.0"));

    assertShowsATenantOnlyItsOwn(cluster.name());

    expect(200, cluster.release("web", "b"));
    expect(200, cluster.release("web", "secret"));
    assertThat(column(cluster.audit("/findings"), "/claim")).containsExactly("train");
    expect(
        200,
        cluster.apply(
            slice("node-a", 3, sharedGpu("gpu-0", "20Gi"), steppedGpu("gpu-1", "40Gi", "1Gi"))));
    assertThat(cluster.audit("/findings")).isEmpty();
    assertThat(cluster.audit("/findings?atPosition=" + shrunk)).hasSize(3);
  }

  private static void assertShowsATenantOnlyItsOwn(String cluster) {
    TestLedger ledger = TestLedger.shared();
    String token =
        ledger
            .tokens()
            .mint("ana", List.of("auditor"), List.of(), List.of("ml"), null, Duration.ofHours(1));
    Cluster limited = new Cluster(ledger.as(token), cluster);
    assertThat(limited.audit("/findings"))
        .singleElement()
        .satisfies(
            own -> {
              assertThat(own.get("claim").asString()).isEqualTo("train");
              assertThat(own.get("cause").propertyNames()).containsExactly("position");
            });
    expectProblem(403, "Forbidden", limited.query("/findings?tenant=web"));
  }
}
