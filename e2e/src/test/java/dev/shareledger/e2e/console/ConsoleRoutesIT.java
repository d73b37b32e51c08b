package dev.shareledger.e2e.console;

import static dev.shareledger.e2e.support.Cluster.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The routes that were made for the console, against others that say the same in another way. */
class ConsoleRoutesIT {
  private static Cluster demo;

  @BeforeAll
  static void play() throws IOException {
    demo = Demo.cli().cluster();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "&tenant=vision",
        "&tenant=speech&type=share.allocated",
        "&node=rack1-a&device=gpu-0&after=60",
        "&claim=none"
      })
  void theNewestEventsComeFirstOnEveryPage(String filters) {
    String events = "/events?limit=7&to=" + Instant.now() + filters;
    List<String> reversed = column(demo.audit(events), "/sequence");
    Collections.reverse(reversed);

    assertThat(column(demo.audit(events + "&order=newest"), "/sequence")).isEqualTo(reversed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"node", "pool"})
  void theFleetHasEveryShareOnItsDevice(String groupBy) {
    for (long position : List.of(70L, demo.position())) {
      List<String> held = new ArrayList<>();
      demo.audit("/fleet?limit=4&groupBy=" + groupBy + "&atPosition=" + position)
          .forEach(
              group ->
                  group
                      .get("devices")
                      .forEach(
                          device ->
                              device
                                  .get("shares")
                                  .forEach(
                                      share ->
                                          held.add(
                                              share.get("id")
                                                  + " "
                                                  + share.get("granted")
                                                  + device.get("pool")
                                                  + device.get("device")))));

      assertThat(demo.audit("/shares?atPosition=" + position))
          .map(
              share ->
                  share.get("id")
                      + " "
                      + share.get("granted")
                      + share.get("pool")
                      + share.get("device"))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(held);
    }
  }

  @Test
  void aSeriesAddsUpToTheExactUsage() {
    String window =
        "tenant=vision&from="
            + demo.audit("/events?after=60&type=share.allocated").get(0).get("time").asString()
            + "&to="
            + Instant.now();
    JsonNode series = Cluster.expect(200, demo.query("/usage/series?steps=37&" + window)).json();
    double step =
        Duration.between(
                    Instant.parse(series.get("from").asString()),
                    Instant.parse(series.get("to").asString()))
                .toNanos()
            / 37e9;
    double sum =
        series
            .at("/items/0/averages")
            .valueStream()
            .mapToDouble(each -> Quantity.parse(each.asString()).value().doubleValue() * step)
            .sum();

    assertThat(sum)
        .isCloseTo(
            Double.parseDouble(
                demo.query("/usage?" + window)
                    .json()
                    .at("/items/0/capacitySeconds/memory")
                    .asString()),
            Percentage.withPercentage(0.2));
  }

  @Test
  void theDemoIsMarkedPrintsWhatToTryAndLeavesOtherClustersAlone() throws IOException {
    assertThat(Demo.said()).contains("/console/-/enter?code=", "Things to try");
    assertThat(column(demo.audit("/events?type=share.allocated"), "/reference"))
        .isNotEmpty()
        .containsOnly("simulated");
    assertThat(
            Demo.cli()
                .run("demo --for 0s --cluster " + TestLedger.shared().admin().newCluster())
                .err())
        .contains("was not made by the demo");
  }
}
