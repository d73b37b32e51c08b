package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Random queries, by random callers and in small pages, against a plain fold over the events. */
class QueriesIT {
  private static final int ROUNDS = Integer.getInteger("rounds", 60);
  private static final RandomHistory HISTORY = RandomHistory.shared();
  private static final Cluster ADMIN = HISTORY.cluster();
  private static final List<JsonNode> EVENTS = HISTORY.events();
  private static final PlainFold FOLD = new PlainFold(EVENTS);
  private static final List<PlainShare> SHARES = FOLD.shares;
  private static final List<Set<String>> SHARE_TERMS =
      SHARES.stream().map(share -> PlainShare.terms(share.json())).toList();
  private static final List<Asker> ASKERS =
      List.of(
          new Asker(ADMIN, null),
          new Asker(ADMIN, null),
          Asker.of("ml"),
          Asker.of("ml-ops", "web"));

  private final Random random = new Random(RandomHistory.SEED);
  private int answered;

  /** Null tenants are all, and the cluster's own events too. */
  private record Asker(Cluster cluster, @Nullable List<String> tenants) {
    static Asker of(String... tenants) {
      return new Asker(HISTORY.auditorOf(tenants), List.of(tenants));
    }

    boolean finds(JsonNode share, List<String> filters) {
      return sees(PlainShare.terms(share)) && PlainShare.terms(share).containsAll(filters);
    }

    boolean sees(Collection<String> terms) {
      return tenants == null
          || tenants.stream().anyMatch(tenant -> terms.contains("tenant=" + tenant));
    }
  }

  @Test
  void eventsAreThoseThatMatchEveryFilter() {
    for (int round = 0; round < ROUNDS; round++) {
      Asker asker = pick(ASKERS);
      List<String> filters = filters(asker, FOLD.terms);
      int after = random.nextInt(4) == 0 ? position() : -1;
      Instant from = random.nextBoolean() ? null : nearTime(random.nextInt(EVENTS.size() / 2));
      Instant to =
          random.nextBoolean()
              ? null
              : nearTime(EVENTS.size() - 1 - random.nextInt(EVENTS.size() / 3));
      String query = query(filters, "after", after < 0 ? null : after, "from", from, "to", to);
      List<JsonNode> expected =
          IntStream.range(after + 1, EVENTS.size())
              .filter(
                  at -> asker.sees(FOLD.terms.get(at)) && FOLD.terms.get(at).containsAll(filters))
              .filter(
                  at ->
                      (from == null || !HISTORY.time(at).isBefore(from))
                          && (to == null || !HISTORY.time(at).isAfter(to)))
              .mapToObj(EVENTS::get)
              .toList();

      assertPages(asker, "/events?" + query, expected);
      assertThat(
              EventStream.events(
                  expect(200, asker.cluster().query("/events/stream?follow=false&" + query))
                      .text()))
          .as("the stream of %s", query)
          .isEqualTo(expected);
    }
    assertThat(answered).isGreaterThan(ROUNDS / 2);
  }

  @Test
  void aDevicesHistoryHasEverySliceThatListedOrDroppedIt() {
    for (String node : RandomHistory.NODES) {
      String filter = "device=GPU-" + node + "-2";
      assertPages(
          ASKERS.get(0),
          "/events?" + filter,
          IntStream.range(0, EVENTS.size())
              .filter(at -> FOLD.terms.get(at).contains(filter))
              .mapToObj(EVENTS::get)
              .toList());
    }
  }

  @Test
  void sharesAreThoseHeldAtTheMomentOrDuringTheWindow() {
    for (int round = 0; round < 3 * ROUNDS; round++) {
      Asker asker = pick(ASKERS);
      List<String> filters = filters(asker, SHARE_TERMS);
      int at = position();
      Instant from = nearTime(at);
      Instant to = nearTime(at + random.nextInt(EVENTS.size() - at)).plusNanos(2_000);
      int start = HISTORY.positionAt(from);
      int end = HISTORY.positionAt(to);
      switch (round % 6) {
        case 0 -> assertShares(asker, filters, -1, EVENTS.size());
        case 1 -> assertShares(asker, filters, at, at, "atPosition", at);
        case 2 -> assertShares(asker, filters, start, start, "at", from);
        case 3 -> assertShares(asker, filters, start, EVENTS.size(), "from", from);
        case 4 -> assertShares(asker, filters, -1, end, "to", to);
        default -> assertShares(asker, filters, start, end, "from", from, "to", to);
      }
    }
    assertThat(answered).isGreaterThan(3 * ROUNDS / 2);
  }

  private void assertShares(
      Asker asker, List<String> filters, int first, int last, Object... moments) {
    boolean atAMoment = moments.length > 0 && moments[0].toString().startsWith("at");
    assertPages(
        asker,
        "/shares?" + query(filters, moments),
        SHARES.stream()
            .filter(share -> share.isHeldDuring(first, last))
            .map(share -> atAMoment ? share.at(last) : share.json())
            .filter(json -> asker.finds(json, filters))
            .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Allocated", "Enforced", "Failed", "Releasing", "Unknown", "Released"})
  void aStateIsFoundNowAndWhenASharePassedIntoIt(String state) {
    List<String> filters = List.of("state=" + state);
    assertShares(ASKERS.get(0), filters, -1, EVENTS.size());
    IntStream.range(0, EVENTS.size())
        .filter(at -> EVENTS.get(at).at("/data/shares/0/state").asString("").equals(state))
        .limit(4)
        .forEach(at -> assertShares(ASKERS.get(0), filters, at, at, "atPosition", at));
  }

  @Test
  void aDiffIsWhatTwoMomentsDoNotShare() {
    for (int round = 0; round < ROUNDS; round++) {
      Asker asker = pick(ASKERS);
      List<String> filters = filters(asker, SHARE_TERMS);
      filters.removeIf(filter -> filter.startsWith("state="));
      int first = position();
      int last = round % 3 == 0 ? EVENTS.size() - 1 : first + random.nextInt(EVENTS.size() - first);
      boolean byTime = round % 3 == 1;
      int from = byTime ? HISTORY.positionAt(HISTORY.time(first)) : first;
      int to = byTime ? HISTORY.positionAt(HISTORY.time(last)) : last;
      String kind = random.nextInt(5) == 0 ? "Share" : null;
      List<JsonNode> expected = new ArrayList<>();
      if (asker.tenants() == null && kind == null) {
        FOLD.deviceChanges(from, to).stream()
            .filter(change -> matches(change, filters))
            .forEach(expected::add);
      }
      expected.addAll(shareChanges(asker, filters, from, to));

      String query =
          byTime
              ? query(filters, "kind", kind, "from", HISTORY.time(first), "to", HISTORY.time(last))
              : query(
                  filters,
                  "kind",
                  kind,
                  "fromPosition",
                  from,
                  "toPosition",
                  round % 3 == 0 ? null : to);
      assertPages(asker, "/diff?" + query, expected);
    }
    assertThat(answered).isGreaterThan(ROUNDS / 2);
    assertPages(ASKERS.get(0), "/diff?kind=Device", FOLD.deviceChanges(0, EVENTS.size() - 1));
  }

  @Test
  void aDiffShowsEachResize() {
    for (int at = 0; at < EVENTS.size(); at++) {
      if (RandomHistory.type(EVENTS.get(at)).equals("share.resized")) {
        int to = Math.min(at + 20, EVENTS.size() - 1);
        String named = "shareId=" + EVENTS.get(at).at("/data/shares/0/id").asString();
        for (List<String> filters : List.of(List.<String>of(), List.of(named))) {
          assertPages(
              ASKERS.get(0),
              "/diff?" + query(filters, "kind", "Share", "fromPosition", at - 1, "toPosition", to),
              shareChanges(ASKERS.get(0), filters, at - 1, to));
        }
      }
    }
    assertThat(answered).isPositive();
  }

  private static List<JsonNode> shareChanges(Asker asker, List<String> filters, int from, int to) {
    List<JsonNode> changes = new ArrayList<>();
    for (PlainShare share :
        SHARES.stream().filter(each -> asker.finds(each.json(), filters)).toList()) {
      boolean before = share.isHeldDuring(from, from);
      boolean after = share.isHeldDuring(to, to);
      ObjectNode change = JsonMapper.shared().createObjectNode().put("kind", "Share");
      if (before != after) {
        changes.add(
            change
                .put("change", after ? "Gained" : "Lost")
                .set("share", share.at(after ? to : from)));
      } else if (before && !share.at(from).get("granted").equals(share.at(to).get("granted"))) {
        changes.add(
            change
                .put("change", "Resized")
                .set("share", share.at(to))
                .set("previouslyGranted", share.at(from).get("granted")));
      }
    }
    return changes;
  }

  private static boolean matches(JsonNode change, List<String> filters) {
    return Stream.of("before", "after")
        .filter(change::has)
        .map(change::get)
        .anyMatch(
            side ->
                List.of(
                        "pool=" + change.get("pool").asString(),
                        "device=" + change.get("device").asString(),
                        "node=" + side.get("node").asString(),
                        "device=" + side.get("deviceUuid").asString())
                    .containsAll(filters));
  }

  @Test
  void aShareComesWithItsEvents() {
    for (int round = 0; round < ROUNDS / 3; round++) {
      ObjectNode expected = pick(SHARES).json().deepCopy();
      String id = expected.get("id").asString();
      expected
          .putArray("events")
          .addAll(
              IntStream.range(0, EVENTS.size())
                  .filter(at -> FOLD.terms.get(at).contains("shareId=" + id))
                  .mapToObj(EVENTS::get)
                  .toList());

      assertThat((Object) expect(200, ADMIN.query("/shares/" + id)).json()).isEqualTo(expected);
    }
    expectProblem(404, "NotFound", ADMIN.query("/shares/" + UUID.randomUUID()));
  }

  @Test
  void timesBeforeAndAfterTheLogAreAnswered() {
    assertThat(ADMIN.audit("/events?to=2001-01-01")).isEmpty();
    assertThat(ADMIN.audit("/events?from=2201-01-01+14:00+01:00")).isEmpty();
    assertThat(ADMIN.audit("/shares?at=yesterday")).isEmpty();
    assertThat(ADMIN.audit("/events?from=1d12h+ago&to=now&limit=50")).isEqualTo(EVENTS);
    assertThat(ADMIN.audit("/shares?at=now"))
        .isNotEmpty()
        .isEqualTo(
            ADMIN.audit("/shares?limit=1000").stream()
                .filter(share -> share.get("to").isNull())
                .toList());
  }

  @ParameterizedTest
  @CsvSource({
    "/events?limit=0,limit",
    "/events?limit=1001,limit",
    "/events?cursor=nonsense,cursor",
    "/events?from=03/04/2026,from",
    "/events?type=share.stolen,type",
    "/events?tenat=ml,tenat",
    "/events?claim=a%00,claim",
    "/events?from=now&to=1h+ago,to",
    "/shares?atPosition=99999,atPosition",
    "/shares?state=Lost,state",
    "/shares?at=now&atPosition=1,atPosition",
    "/capacity?groupBy=colour,groupBy",
    "/capacity?atLeast=-2,atLeast",
    "/events/stream?after=99999,after",
    "/diff?from=now&fromPosition=1,fromPosition",
    "/diff?fromPosition=5&toPosition=4,toPosition",
    "/diff?toPosition=99999,toPosition",
    "/diff?kind=Device&tenant=ml,kind",
    "/diff?kind=DeviceTaintRule&node=node-a,kind",
    "/diff?kind=Pod,kind"
  })
  void aBadParameterIsNamed(String path, String field) {
    assertThat(column(expectProblem(422, "Invalid", ADMIN.query(path)).get("errors"), "/field"))
        .containsExactly(field);
  }

  @Test
  void sqlInAFilterIsText() {
    for (String route :
        List.of(
            "/events?claim=",
            "/shares?claim=",
            "/shares?at=now&device=",
            "/diff?pool=",
            "/capacity?node=")) {
      assertThat(ADMIN.audit(route + URLEncoder.encode("' or 1=1; --\"}", UTF_8))).isEmpty();
    }
  }

  /** Up to three that one item has, so that they mostly match; now and then of another tenant's. */
  private List<String> filters(Asker asker, List<Set<String>> items) {
    List<String> terms =
        new ArrayList<>(
            new TreeSet<>(
                pick(
                    random.nextInt(5) == 0 ? items : items.stream().filter(asker::sees).toList())));
    terms.removeIf(term -> term.startsWith("tenant=") && !asker.sees(List.of(term)));
    Collections.shuffle(terms, random);
    Set<String> names = new HashSet<>();
    return terms.stream()
        .filter(term -> names.add(term.split("=", -1)[0]))
        .limit(random.nextInt(4))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static String query(List<String> filters, @Nullable Object... namesAndValues) {
    List<String> all = new ArrayList<>(filters);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      if (namesAndValues[i + 1] != null) {
        all.add(namesAndValues[i] + "=" + namesAndValues[i + 1]);
      }
    }
    return String.join("&", all);
  }

  private void assertPages(Asker asker, String query, List<? extends JsonNode> expected) {
    int limit = 1 + expected.size() / (1 + random.nextInt(4));
    String path = query + "&limit=" + limit;
    List<JsonNode> items = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = expect(200, asker.cluster().query(path + "&cursor=" + cursor)).json();
      assertThat(page.get("items").size()).isLessThanOrEqualTo(limit);
      page.get("items").forEach(items::add);
      cursor = page.get("next").isNull() ? null : page.get("next").asString();
    }
    assertThat(items)
        .as("%s for %s with seed %d", path, asker.tenants(), RandomHistory.SEED)
        .isEqualTo(expected);
    answered += items.isEmpty() ? 0 : 1;
  }

  /** An event's time, or one just beside it. */
  private Instant nearTime(int position) {
    return HISTORY.time(position).plusNanos(pick(List.of(0, 0, 1, -1, 1_000, -1_000)));
  }

  private int position() {
    return random.nextInt(EVENTS.size());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
