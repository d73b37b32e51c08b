package dev.shareledger.e2e.reports;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shareledger.e2e.audit.RandomHistory;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.e2e.support.Together;
import io.micrometer.core.instrument.MeterRegistry;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class UsageIT {
  private static final BigDecimal HOUR = BigDecimal.valueOf(3600);
  private static final BigDecimal LAST_PLACE = new BigDecimal("1e-9");
  private static final Map<String, Function<Moment.Share, String>> GROUPS =
      new TreeMap<>(
          Map.of(
              "tenant",
              Moment.Share::tenant,
              "class",
              share -> share.text("deviceClass"),
              "claim",
              share -> share.tenant() + " " + share.claim().get("name").asString(),
              "label:project,label:example.com/tier",
              share ->
                  share.claim().at("/labels/project").asString("none")
                      + " "
                      + share.claim().at("/labels/example.com~1tier").asString("none"),
              "tenantLabel:cost-center,tenant",
              share ->
                  share.tenantLabels().path("cost-center").asString("none")
                      + " "
                      + share.tenant()));

  static List<Past> pasts() {
    return Past.all();
  }

  private static Instant near(Past past, Random random) {
    Instant time = past.moments().get(random.nextInt(past.moments().size())).time();
    return random.nextBoolean() ? time : time.minusNanos(random.nextInt(2_000_000));
  }

  @ParameterizedTest
  @MethodSource("pasts")
  void everyGroupingAgreesWithAFoldOverRandomWindows(Past past) {
    Random random = new Random(RandomHistory.SEED);
    for (int round = 0; round < Integer.getInteger("rounds", 4); round++) {
      for (String groupBy : GROUPS.keySet()) {
        List<Instant> edges = Stream.of(near(past, random), near(past, random)).sorted().toList();
        String path =
            "/usage?groupBy="
                + groupBy
                + "&from="
                + edges.get(0)
                + "&to="
                + edges.get(1)
                + "&limit="
                + (2 + random.nextInt(6));
        PlainUsage folded =
            new PlainUsage(past.moments(), edges.get(0), edges.get(1), GROUPS.get(groupBy));

        JsonNode totals = assertRows(past.cluster(), path, folded).get("totals");

        totals.forEachEntry(
            (name, line) ->
                assertLine(path + " " + name, line, folded.secondsOf("(" + name + ")")));
        for (String figure :
            List.of("/deviceHours", "/capacityHours/memory", "/capacitySeconds/memory")) {
          Function<String, BigDecimal> total =
              name -> new BigDecimal(totals.get(name).at(figure).asString("0").replace("Gi", ""));
          assertThat(total.apply("used").add(total.apply("idle")))
              .as(path)
              .isEqualByComparingTo(total.apply("capacity"));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pasts")
  void eachFilterAgreesWithAFold(Past past) {
    Map<String, Predicate<Moment.Share>> filters =
        Map.of(
            "tenant=ml", share -> share.tenant().equals("ml"),
            "class=a100", share -> share.text("deviceClass").equals("a100"),
            "claim=c1", share -> share.claim().get("name").asString().equals("c1"),
            "pool=p1", share -> share.text("pool").equals("p1"),
            "driver=nic.example.com", share -> false);
    Instant to = past.last().time();
    filters.forEach(
        (filter, wanted) -> {
          PlainUsage folded =
              new PlainUsage(
                  past.moments(),
                  Instant.EPOCH,
                  to,
                  share -> wanted.test(share) ? share.tenant() : null);

          JsonNode report = assertRows(past.cluster(), "/usage?to=" + to + "&" + filter, folded);

          assertThat(report.has("totals")).as(filter).isEqualTo(filter.matches("(pool|driver)=.*"));
        });
  }

  /** Returns the first page. */
  private static JsonNode assertRows(Cluster cluster, String path, PlainUsage folded) {
    JsonNode first = expect(200, cluster.query(path)).json();
    Map<String, JsonNode> rows =
        cluster.audit(path).stream()
            .collect(
                Collectors.toMap(
                    row ->
                        first
                            .get("groupBy")
                            .valueStream()
                            .map(name -> row.get(name.asString()))
                            .map(value -> value.isNull() ? "none" : value.asString())
                            .collect(Collectors.joining(" ")),
                    row -> row));
    assertThat(rows.keySet()).as(path).isEqualTo(folded.rows()).hasSize(first.get("rows").asInt());
    rows.forEach((key, row) -> assertLine(path + " " + key, row, folded.secondsOf(key)));
    return first;
  }

  private static void assertLine(String what, JsonNode line, Map<String, BigDecimal> seconds) {
    BigDecimal devices = requireNonNullElse(seconds.remove(PlainUsage.DEVICES), BigDecimal.ZERO);
    assertThat(new BigDecimal(line.get("deviceHours").asString()))
        .as(what)
        .isCloseTo(devices.divide(HOUR, MathContext.DECIMAL128), within(LAST_PLACE));
    assertThat(line.get("capacitySeconds").propertyNames()).as(what).containsAll(seconds.keySet());
    line.get("capacitySeconds")
        .forEachEntry(
            (name, exact) -> {
              assertThat(new BigDecimal(exact.asString()))
                  .as("%s %s", what, name)
                  .isEqualByComparingTo(seconds.getOrDefault(name, BigDecimal.ZERO));
              BigDecimal unit =
                  name.equals("memory") ? HOUR.multiply(BigDecimal.valueOf(1L << 30)) : HOUR;
              assertThat(
                      new BigDecimal(
                          line.get("capacityHours").get(name).asString().replace("Gi", "")))
                  .as(what)
                  .isCloseTo(
                      new BigDecimal(exact.asString()).divide(unit, MathContext.DECIMAL128),
                      within(LAST_PLACE));
            });
  }

  @Test
  void aTenantsAuditorGetsItsOwnRowsAndNoTotals() {
    RandomHistory history = RandomHistory.shared();
    Cluster auditor = history.auditorOf("ml");
    String window = "/usage?to=" + history.time(history.events().size() - 1);

    for (String query :
        List.of(
            "&groupBy=label:project", "&groupBy=claim&format=csv", "&groupBy=class&pool=node-a")) {
      assertThat(expect(200, auditor.query(window + query)).text())
          .isEqualTo(history.cluster().query(window + query + "&tenant=ml").text())
          .containsPattern("0\\.0\\d*[1-9]")
          .doesNotContain("idle", "ml-ops", "web");
    }
    expectProblem(403, "Forbidden", auditor.query("/usage?tenant=ml-ops"));
    for (String group : List.of("class", "cluster")) {
      expectProblem(403, "Forbidden", auditor.query("/capacity?groupBy=" + group));
    }
  }

  @Test
  void csvHasEveryRowAndTheTotals() {
    Cluster cluster = Cluster.with(TestLedger.shared(), fleet(sharedGpu("gpu-0", "40Gi")));
    expect(201, cluster.allocate("007", claim("a", "10Gi")));
    expect(201, cluster.allocate("ml", claim("b", "20Gi")));
    Instant from = Instant.parse(cluster.audit("/events?tenant=ml").get(0).get("time").asString());
    Instant to = from.plusMillis(36);
    eventually(() -> assertThat(Instant.now()).isAfter(to));

    Reply csv =
        expect(
            200,
            cluster.query(
                "/usage?format=csv&groupBy=tenant,label:none&from=" + from + "&to=" + to));

    assertThat(csv.header("Content-Type")).isEqualTo("text/csv;charset=UTF-8");
    assertThat(csv.text().replace(from + "," + to + ",", ""))
        .isEqualTo(
            (char) 0xFEFF
                + """
        from,to,line,"tenant","label:none",resource,unit,hours
        usage,"'007",,devices,device,0.0000025
        usage,"'007",,"memory",Gi,0.0001
        usage,"ml",,devices,device,0.000005
        usage,"ml",,"memory",Gi,0.0002
        capacity,,,devices,device,0.00001
        capacity,,,"memory",Gi,0.0004
        used,,,devices,device,0.0000075
        used,,,"memory",Gi,0.0003
        idle,,,devices,device,0.0000025
        idle,,,"memory",Gi,0.0001
        overcommitted,,,devices,device,0
        overcommitted,,,"memory",Gi,0
        """
                    .replace("\n", "\r\n"));
  }

  @Test
  void laterPagesKeepTheFirstPagesWindowAndReadNothingAgain() {
    Cluster cluster = Cluster.with(TestLedger.shared(), fleet(sharedGpu("gpu-0", "40Gi")));
    for (int i = 0; i < 10; i++) {
      expect(201, cluster.allocate("old", claim("gone", "1Gi")));
      expect(200, cluster.release("old", "gone"));
    }
    expect(201, cluster.allocate("a", claim("c", "1Gi")));
    expect(201, cluster.allocate("b", claim("c", "1Gi")));
    String path =
        "/usage?limit=1&from=" + cluster.audit("/events?tenant=a").get(0).get("time").asString();
    double before = rowsRead();
    JsonNode first = expect(200, cluster.query(path)).json();
    expect(200, cluster.release("b", "c"));
    long position = expect(201, cluster.allocate("c", claim("c", "1Gi"))).position();

    JsonNode second =
        expect(
                200,
                cluster.query(
                    path + "&atLeast=" + position + "&cursor=" + first.get("next").asString()))
            .json();

    assertThat(rowsRead() - before).as("one slice and two holdings").isEqualTo(3);
    assertThat(column(second.get("items"), "/tenant")).containsExactly("b");
    assertThat(second.get("next").isNull()).isTrue();
    // The report is no longer kept, as on another replica.
    assertThat(cluster.query(path + "&cursor=" + first.get("next").asString()).json())
        .isEqualTo(second);
    assertThat(List.of(second.get("to"), second.get("totals")))
        .containsExactly(first.get("to"), first.get("totals"));
  }

  @Test
  void reportsThatWaitForTheViewHoldNoTurn() {
    Cluster cluster =
        Cluster.with(TestLedger.shared(), Manifests.fleet(Manifests.sharedGpu("gpu-0", "40Gi")));
    String ahead = "/usage?atLeast=" + (cluster.position() + 1);
    int waiters = 4;

    List<Reply> replies =
        Together.run(
            waiters + 1,
            i -> {
              if (i < waiters) {
                return cluster.query(ahead);
              }
              Cluster.eventually(() -> assertThat(requestsIn("whenReady")).isEqualTo(waiters));
              Reply meanwhile = cluster.query("/usage");
              expect(201, cluster.allocate("ml", Manifests.claim("awaited", "1Gi")));
              return meanwhile;
            });

    assertThat(replies).map(Reply::status).containsOnly(200);
  }

  private static long requestsIn(String method) {
    return Thread.getAllStackTraces().values().stream()
        .filter(stack -> Stream.of(stack).anyMatch(at -> at.getMethodName().equals(method)))
        .count();
  }

  private static double rowsRead() {
    return TestLedger.shared()
        .context()
        .getBean(MeterRegistry.class)
        .get("shareledger.usage.rows")
        .counter()
        .count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "groupBy=colour|groupBy",
        "groupBy=tenant,|groupBy",
        "groupBy=class,class|groupBy",
        "groupBy=label:|groupBy",
        "groupBy=label:a'--|groupBy",
        "groupBy=label:a,label:b,label:c,label:d,label:e,label:f,label:g,label:h,label:i|groupBy",
        "format=csv&limit=5|limit",
        "from=2026-03-02&to=2026-03-01|to",
        "at=2026-03-01|at",
        "cursor=nonsense|cursor"
      })
  void aBadParameterIsNamed(String query, String field) {
    Reply reply = RandomHistory.shared().cluster().query("/usage?" + query);

    assertThat(column(expectProblem(422, "Invalid", reply).get("errors"), "/field"))
        .containsExactly(field);
  }
}
