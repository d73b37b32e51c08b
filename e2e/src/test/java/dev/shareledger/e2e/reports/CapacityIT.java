package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.GPU_CLASS;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.steppedGpu;
import static dev.shareledger.e2e.support.Manifests.wholeGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CapacityIT {

  static List<Past> pasts() {
    return Past.all();
  }

  private static Map<String, Integer> figures(JsonNode row) {
    Map<String, Integer> figures = new TreeMap<>(Map.of("shares", row.get("shares").asInt()));
    if (!row.has("tenant")) {
      figures.put("devices", row.path("devices").asInt(1));
      figures.put("available", row.path("available").asInt(row.has("obstacle") ? 0 : 1));
      boolean repels =
          column(row.path("taints"), "/effect").stream().anyMatch(effect -> !effect.equals("None"));
      figures.put("tainted", row.path("tainted").asInt(repels ? 1 : 0));
    }
    row.get("capacity")
        .forEachEntry(
            (name, amounts) ->
                amounts.forEachEntry(
                    (figure, amount) ->
                        figures.merge(
                            name + " " + figure.replace("overlap", "total"),
                            PlainCapacity.units(name, Moment.amount(amount)),
                            Integer::sum)));
    return figures;
  }

  private static Map<String, Map<String, Integer>> shown(Past past, String query, String... names) {
    return past.cluster().audit("/capacity?" + query).stream()
        .collect(
            Collectors.toMap(
                row ->
                    Stream.of(names)
                        .map(name -> row.path(name).asString(""))
                        .collect(Collectors.joining(" ")),
                CapacityIT::figures));
  }

  private static Map<String, Map<String, Integer>> folded(
      Moment moment, Collection<Moment.Card> cards, Function<Moment.Card, String> key) {
    return cards.stream()
        .collect(
            Collectors.groupingBy(
                key,
                Collectors.collectingAndThen(
                    Collectors.toList(), group -> PlainCapacity.of(moment, group))));
  }

  private static List<Moment.Card> members(Moment moment, JsonNode deviceClass) {
    return moment.cards(false).values().stream()
        .filter(card -> Moment.selects(deviceClass, card))
        .toList();
  }

  /** Over partitions some figures are bounds, which PartitionsTest holds to their promise. */
  private static void assertGroups(
      String at,
      Moment moment,
      Map<String, Map<String, Integer>> shown,
      Map<String, Map<String, Integer>> folded) {
    if (!moment.counterTotals(false).isEmpty()) {
      Stream.concat(shown.values().stream(), folded.values().stream())
          .forEach(
              row ->
                  row.keySet()
                      .removeIf(name -> name.matches(".* (reserved|free|stranded|unschedulable)")));
    }
    assertThat(shown).as(at).isEqualTo(folded);
  }

  @ParameterizedTest
  @MethodSource("pasts")
  void everyGroupingAgreesWithAFoldAtRandomMoments(Past past) {
    Random random = new Random(RandomHistory.SEED);
    for (int round = 0; round < Integer.getInteger("rounds", 8); round++) {
      int position = random.nextInt(past.moments().size());
      Instant time = past.moments().get(position).time();
      boolean byTime = round % 2 == 0;
      Moment moment =
          byTime
              ? past.moments().stream()
                  .filter(each -> !each.time().isAfter(time))
                  .reduce((one, later) -> later)
                  .orElseThrow()
              : past.moments().get(position);
      String at = (byTime ? "at=" + time : "atPosition=" + position) + "&limit=";
      Collection<Moment.Card> cards = moment.cards(false).values();

      assertThat(shown(past, at + (4 + random.nextInt(4)), "driver", "pool", "device"))
          .as(at)
          .isEqualTo(folded(moment, cards, Moment.Card::id));
      assertGroups(
          at,
          moment,
          shown(past, at + "2&groupBy=node", "node"),
          folded(moment, cards, Moment.Card::node));
      assertGroups(
          at,
          moment,
          shown(past, at + "2&groupBy=pool", "pool"),
          folded(moment, cards, Moment.Card::pool));
      assertGroups(
          at, moment, shown(past, at + "1&groupBy=cluster"), folded(moment, cards, card -> ""));
      Map<String, Map<String, Integer>> classes = new HashMap<>();
      for (JsonNode each : moment.all("deviceclasses")) {
        String name = each.get("name").asString();
        classes.put(name, PlainCapacity.of(moment, members(moment, each)));
        assertGroups(
            at,
            moment,
            shown(past, at + "2&groupBy=node&class=" + name, "node"),
            folded(moment, members(moment, each), Moment.Card::node));
      }
      assertGroups(at, moment, shown(past, at + "1&groupBy=class", "class"), classes);
      assertThat(shown(past, at + "2&groupBy=tenant", "tenant"))
          .as(at)
          .isEqualTo(tenants(moment, share -> true));
      assertThat(shown(past, at + "9&groupBy=tenant&class=a100", "tenant"))
          .as(at)
          .isEqualTo(tenants(moment, share -> share.text("deviceClass").equals("a100")));
    }
  }

  private static Map<String, Map<String, Integer>> tenants(
      Moment moment, Predicate<Moment.Share> wanted) {
    Map<String, Map<String, Integer>> tenants = new HashMap<>();
    moment.shares().values().stream()
        .filter(wanted)
        .forEach(
            share -> {
              Map<String, Integer> sums =
                  tenants.computeIfAbsent(share.tenant(), unused -> new TreeMap<>());
              sums.merge("shares", 1, Integer::sum);
              share
                  .granted()
                  .forEach(
                      (name, amount) ->
                          sums.merge(
                              name + " allocated",
                              PlainCapacity.units(name, amount),
                              Integer::sum));
            });
    return tenants;
  }

  static List<Past> probed() {
    return List.of(RandomPools.shared(), Past.racks());
  }

  @ParameterizedTest
  @MethodSource("probed")
  void theLargestShareIsGrantedAndAnyLargerIsRefused(Past past) {
    List<JsonNode> devices = past.cluster().audit("/capacity");
    for (JsonNode device : devices) {
      Map<String, BigDecimal> largest = new TreeMap<>();
      device
          .get("capacity")
          .forEachEntry(
              (name, amounts) -> largest.put(name, Moment.amount(amounts.get("largest"))));
      // Where there is an obstacle these are zeros, which a policy rounds up to its smallest size.
      Reply reply = expect(device.has("obstacle") ? 409 : 201, rehearse(past, device, largest));
      if (device.has("obstacle")) {
        assertThat(reply.json().at("/refusal/rule"))
            .as("%s", device)
            .isEqualTo(device.get("obstacle"));
        continue;
      }
      reply
          .json()
          .at("/status/allocation/devices/results/0/consumedCapacity")
          .forEachEntry(
              (name, amount) -> assertThat(Moment.amount(amount)).isEqualTo(largest.get(name)));
      for (String name : largest.keySet()) {
        Map<String, BigDecimal> larger = new TreeMap<>(largest);
        larger.merge(name, new BigDecimal("0.000000001"), BigDecimal::add);
        expectProblem(409, "NoFit", rehearse(past, device, larger));
      }
    }
    assertThat(devices)
        .anyMatch(device -> device.has("obstacle"))
        .anyMatch(device -> !device.has("obstacle"));
  }

  private static Reply rehearse(Past past, JsonNode device, Map<String, BigDecimal> amounts) {
    String index =
        past.last()
            .cards(false)
            .get(
                "gpu.example.com "
                    + device.get("pool").asString()
                    + " "
                    + device.get("device").asString())
            .attribute("index");
    String claim =
        """
        {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: probe}, spec: {devices: {requests: [{name: gpu,
          exactly: {deviceClassName: gpu, capacity: {requests: {%s}},
            selectors: [{cel: {expression: 'device.attributes["gpu.example.com"].index == %s'}}]}}]}}}
        """
            .formatted(
                amounts.keySet().stream()
                    .map(name -> name + ": \"" + amounts.get(name).toPlainString() + "\"")
                    .collect(Collectors.joining(", ")),
                index);
    return past.cluster().send("POST", "/namespaces/probe/claims?dryRun=true", claim);
  }

  @Test
  void aHundredDevicesOf40GiAt70PercentGive2800Gi() {
    Cluster cluster =
        Cluster.with(
            TestLedger.shared(),
            fleet(
                IntStream.range(0, 100)
                    .mapToObj(i -> sharedGpu("gpu-" + i, "40Gi"))
                    .toArray(String[]::new)));
    assertThat(
            column(
                cluster.audit("/capacity?groupBy=cluster&target=70%25"),
                "/capacity/memory/headroom"))
        .containsExactly("2800Gi");

    expect(201, cluster.allocate("ml", claim("train", "30Gi")));

    assertThat(
            column(
                cluster.audit("/capacity?groupBy=class&target=0.7"), "/capacity/memory/headroom"))
        .containsExactly("2770Gi");
    assertThat(
            column(cluster.audit("/capacity?device=gpu-0&target=70"), "/capacity/memory/headroom"))
        .containsExactly("-2Gi");
    expectProblem(422, "Invalid", cluster.query("/capacity?groupBy=tenant&target=70"));
  }

  @Test
  void aClassSaysOnHowManyDevicesItsSelectorFailed() {
    String picky =
        GPU_CLASS
            .replace("{name: gpu}", "{name: picky}")
            .replace(
                "device.driver == \"gpu.example.com\"",
                "device.attributes[\"gpu.example.com\"].uuid != \"\"");
    Cluster cluster =
        Cluster.with(
            TestLedger.shared(),
            fleet(steppedGpu("gpu-0", "42Gi", "5Gi"), wholeGpu("gpu-1", "8Gi")) + picky);

    assertThat(cluster.audit("/capacity?groupBy=class&class=picky"))
        .containsExactly(
            JsonMapper.shared()
                .readTree(
                    """
        {"class": "picky", "selectorErrors": 1, "devices": 1, "available": 1, "tainted": 0, "shares": 0, "capacity": {"memory":
          {"total": "42Gi", "reserved": "0", "allocated": "0", "free": "42Gi", "largest": "40Gi", "stranded": "2Gi", "unschedulable": "0",
                      "fragmented": "0"}}}
        """));
    assertThat(cluster.audit("/capacity?class=never-applied")).isEmpty();
  }
}
