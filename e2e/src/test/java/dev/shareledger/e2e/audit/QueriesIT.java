package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Cluster.gibibytes;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.node;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static dev.shareledger.e2e.support.Manifests.steppedGpu;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Each query's answer against a plain scan of the log, over one seeded history. */
class QueriesIT {
  private record Held(
      String id,
      String tenant,
      String claim,
      String node,
      String device,
      long gibibytes,
      int from,
      int to) {}

  private static final List<Held> SHARES = new ArrayList<>();
  private static Cluster cluster;
  private static List<JsonNode> events;

  @BeforeAll
  static void makeHistory() {
    TestLedger ledger = TestLedger.shared();
    cluster =
        Cluster.with(
            ledger,
            fleet(steppedGpu("gpu-0", "40Gi", "1Gi"), steppedGpu("gpu-1", "40Gi", "1Gi"))
                + node("node-b")
                + slice("node-b", 1, sharedGpu("gpu-0", "40Gi"), sharedGpu("gpu-2", "40Gi")));
    Random random = new Random(7);
    for (int i = 0; i < 220; i++) {
      String tenant = "team-" + random.nextInt(3);
      String name = "c" + random.nextInt(4);
      if (random.nextInt(5) < 3) {
        cluster.allocate(tenant, claim(name, 4 + random.nextInt(16) + "Gi", 1 + random.nextInt(2)));
      } else {
        cluster.release(tenant, name);
      }
      if (i % 40 == 0) {
        // So that some shares begin and end in one batch of the view, and others in two.
        cluster.audit("/capacity");
      }
    }
    events =
        Tables.of(ledger.database(), cluster).eventsFrom(0).stream()
            .map(JsonMapper.shared()::readTree)
            .toList();
    for (int from = 0; from < events.size(); from++) {
      JsonNode data = events.get(from).get("data");
      for (JsonNode share : data.path("shares")) {
        if (data.has("basis") && share.has("granted") && data.get("claim").isObject()) {
          String id = share.get("id").asString();
          int to =
              IntStream.range(from + 1, events.size())
                  .filter(later -> events.get(later).toString().contains(id))
                  .findFirst()
                  .orElse(Integer.MAX_VALUE);
          SHARES.add(
              new Held(
                  id,
                  data.at("/claim/namespace").asString(),
                  data.at("/claim/name").asString(),
                  data.get("node").asString(),
                  share.get("device").asString(),
                  gibibytes(share.at("/granted/memory")),
                  from,
                  to));
        }
      }
    }
    assertThat(SHARES).hasSizeGreaterThan(40);
  }

  private static String time(int position) {
    return events.get(position).get("time").asString();
  }

  private static void assertEvents(String query, Predicate<JsonNode> wanted) {
    assertThat(cluster.audit("/events?limit=7&" + query))
        .as(query)
        .isNotEmpty()
        .isEqualTo(events.stream().filter(wanted).toList());
  }

  private static void assertShares(String query, Predicate<Held> wanted) {
    assertThat(column(cluster.audit("/shares?limit=3&" + query), "/id"))
        .as(query)
        .isEqualTo(SHARES.stream().filter(wanted).map(Held::id).toList());
  }

  @Test
  void eventsAreFoundByEachFilterAndBySeveral() {
    String id = SHARES.get(9).id();
    Predicate<JsonNode> team = event -> event.path("tenant").asString("").equals("team-1");
    Predicate<JsonNode> released = event -> event.get("type").asString().contains("share.released");

    assertEvents("actor=admin", event -> true);
    assertEvents("tenant=team-1", team);
    assertEvents("shareId=" + id, event -> event.toString().contains(id));
    assertEvents("claim=c2", event -> event.path("subject").asString("").endsWith("/claims/c2"));
    assertEvents("type=dev.shareledger.share.released.v1", released);
    assertEvents("type=share.released&tenant=team-1", team.and(released));
    assertEvents(
        "type=share.released&node=node-b",
        released.and(event -> event.toString().contains("node-b")));
    assertEvents(
        "type=share.released&device=UUID-gpu-1",
        released.and(event -> event.toString().contains("gpu-1")));
    assertThat(cluster.audit("/events?tenant=nobody")).isEmpty();
  }

  @Test
  void aWindowOfTimeIncludesBothOfItsEdges() {
    assertThat(cluster.audit("/events?from=" + time(20) + "&to=" + time(31)))
        .isEqualTo(events.subList(20, 32));
    assertThat(cluster.audit("/events?to=2001-01-01T00:00:00Z")).isEmpty();
    assertThat(cluster.audit("/events?from=2201-01-01T00:00:00Z")).isEmpty();
  }

  @Test
  void sharesAreFoundByEachFilter() {
    assertShares("actor=admin", share -> true);
    assertShares(
        "tenant=team-2&claim=c1",
        share -> share.tenant().equals("team-2") && share.claim().equals("c1"));
    assertShares("node=node-b", share -> share.node().equals("node-b"));
    assertShares(
        "pool=node-a&device=gpu-0",
        share -> share.node().equals("node-a") && share.device().equals("gpu-0"));
    assertShares("device=UUID-gpu-1", share -> share.device().equals("gpu-1"));
    assertShares("state=Allocated", share -> share.to() == Integer.MAX_VALUE);
    assertShares("state=Released", share -> share.to() < Integer.MAX_VALUE);
  }

  @Test
  void holdersAreKnownForAnyMomentOrWindow() {
    for (int position = 0; position < events.size() - 12; position += 9) {
      int at = position;
      assertShares("atPosition=" + at, share -> share.from() <= at && at < share.to());
      if (at > 5) {
        assertShares(
            "tenant=team-0&at=" + time(at),
            share -> share.tenant().equals("team-0") && share.from() <= at && at < share.to());
        assertShares(
            "from=" + time(at) + "&to=" + time(at + 12),
            share -> share.from() <= at + 12 && at < share.to());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"device", "node", "pool", "tenant"})
  void capacityIsKnownForAnyMoment(String group) {
    Function<Held, String> key =
        share ->
            switch (group) {
              case "device" -> share.node() + share.device();
              case "tenant" -> share.tenant();
              default -> share.node();
            };
    for (int position = 8; position < events.size(); position += 23) {
      int at = position;
      Map<String, Long> shown = new HashMap<>();
      for (JsonNode row :
          cluster.audit("/capacity?limit=1&groupBy=" + group + "&atPosition=" + at)) {
        JsonNode memory = row.at("/capacity/memory");
        shown.put(
            (group.equals("device") ? row.get("node").asString() : "") + row.get(group).asString(),
            gibibytes(memory.get("allocated")));
        if (!group.equals("tenant")) {
          assertThat(gibibytes(memory.get("allocated")) + gibibytes(memory.get("free")))
              .isEqualTo(gibibytes(memory.get("total")))
              .isEqualTo(group.equals("device") ? 40 : 80);
        }
      }
      shown.values().removeIf(amount -> amount == 0);
      assertThat(shown)
          .as("at %d", at)
          .isEqualTo(
              SHARES.stream()
                  .filter(share -> share.from() <= at && at < share.to())
                  .collect(Collectors.groupingBy(key, Collectors.summingLong(Held::gibibytes))));
    }
  }

  @Test
  void aShareComesWithItsEvents() {
    Held held =
        SHARES.stream().filter(share -> share.to() < events.size()).findFirst().orElseThrow();
    cluster.audit("/capacity");

    JsonNode share = expect(200, cluster.query("/shares/" + held.id())).json();

    assertThat(share.get("events")).containsExactly(events.get(held.from()), events.get(held.to()));
    assertThat(Instant.parse(share.get("from").asString()))
        .isEqualTo(Instant.parse(time(held.from())));
    assertThat(Instant.parse(share.get("to").asString())).isEqualTo(Instant.parse(time(held.to())));
    expectProblem(404, "NotFound", cluster.query("/shares/" + UUID.randomUUID()));
  }

  @ParameterizedTest
  @CsvSource({
    "/events?limit=0,limit", "/events?limit=1001,limit", "/events?cursor=nonsense,cursor",
        "/events?from=03/04/2026,from",
    "/events?type=share.stolen,type", "/events?tenat=ml,tenat", "/events?claim=a%00,claim",
        "/shares?atPosition=99999,atPosition",
    "/shares?state=Lost,state", "/capacity?groupBy=colour,groupBy", "/capacity?atLeast=-2,atLeast"
  })
  void aBadParameterIsNamed(String path, String field) {
    assertThat(column(expectProblem(422, "Invalid", cluster.query(path)).get("errors"), "/field"))
        .containsExactly(field);
  }

  @Test
  void sqlInAFilterIsText() {
    for (String route : List.of("/events?claim=", "/shares?claim=", "/capacity?node=")) {
      assertThat(cluster.audit(route + URLEncoder.encode("' or 1=1; --", UTF_8))).isEmpty();
    }
  }
}
