package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StreamIT {
  private static final TestLedger LEDGER = TestLedger.shared();

  private final Cluster cluster = Cluster.with(LEDGER, fleet(sharedGpu("gpu-0", "40Gi")));
  private final String token = token(Duration.ofHours(1));

  @Test
  void aTenantGetsItsOwnEventsAsTheyHappenAndResumesWhereItStopped() throws IOException {
    String ours = token(Duration.ofHours(1), "ml");
    expect(201, cluster.allocate("ml", claim("earlier", "1Gi")));
    long first;
    try (EventStream stream = open("from=now", ours)) {
      assertThat(stream.message()).isEqualTo(": heartbeat\nid: " + cluster.position());
      expect(201, cluster.allocate("secret", claim("theirs", "1Gi")));
      first = expect(201, cluster.allocate("ml", claim("first", "1Gi"))).position();

      assertThat(position(stream.next())).isEqualTo(first);
    }
    long refused = expect(409, cluster.allocate("ml", claim("large", "99Gi"))).position();
    expect(200, cluster.release("secret", "theirs"));
    try (EventStream stream = open("from=now", ours, "Last-Event-ID: " + first)) {
      long released = expect(200, cluster.release("ml", "first")).position();

      assertThat(List.of(position(stream.next()), position(stream.next())))
          .containsExactly(refused, released);
    }
  }

  @Test
  void aClusterThatVanishesEndsItsOwnStreamsAndNoOthers() throws IOException {
    Cluster lost = Cluster.with(LEDGER, fleet(sharedGpu("gpu-0", "40Gi")));
    Tables tables = Tables.of(LEDGER.database(), lost);
    String url = LEDGER.url() + "/v1/audit/clusters/" + lost.name() + "/events/stream?from=now";
    try (EventStream ofLost = new EventStream(url, token);
        EventStream other = open("from=now", token)) {
      assertThat(List.of(ofLost.message(), other.message())).allMatch(it -> it.startsWith(":"));
      // Hidden from audit-api alone: command-service would start to bring a missing cluster back.
      tables
          .sql()
          .sql(
              """
    create policy shown on ledger.clusters using (true);
    create policy hidden on ledger.clusters as restrictive to shareledger_audit using (id <> %d);
    alter table ledger.clusters enable row level security
    """
                  .formatted(tables.cluster()))
          .update();
      try {
        assertThat(ofLost.next().get("reason").asString()).isEqualTo("LogDamaged");
        long granted = expect(201, cluster.allocate("ml", claim("first", "1Gi"))).position();
        assertThat(position(other.next())).isEqualTo(granted);
      } finally {
        tables
            .sql()
            .sql(
                """
    alter table ledger.clusters disable row level security;
    drop policy hidden on ledger.clusters;
    drop policy shown on ledger.clusters
    """)
            .update();
      }
    }
  }

  @Test
  void theWatchVerbStopsAtANewOriginAndOffersNoPlaceToGoOnFrom(@TempDir Path home) {
    Cli cli = new Cli(home, LEDGER, cluster.name());
    Tables tables = Tables.of(LEDGER.database(), cluster);
    CompletableFuture<Cli.Outcome> watch =
        CompletableFuture.supplyAsync(() -> cli.run("history -w"));
    // Only a change after the stream has opened ends it.
    try {
      eventually(
          () -> {
            tables.change("update ledger.clusters set origin = origin || '~2' where id = :cluster");
            assertThat(watch).isDone();
          });
    } finally {
      tables.change(
          "update ledger.clusters set origin = split_part(origin, '~', 1) where id = :cluster");
    }

    assertThat(watch.join().exitCode()).isEqualTo(1);
    assertThat(watch.join().err()).contains("(OriginChanged)").doesNotContain("--after");
  }

  @Test
  void aStreamEndsWhenItsTokenExpires() throws IOException {
    try (EventStream stream = open("type=claim.refused", token(Duration.ofSeconds(3)))) {
      assertThat(stream.next().get("reason").asString()).isEqualTo("TokenExpired");
    }
  }

  @Test
  void aWindowThatIsStillToComeIsHonoured() throws IOException {
    Instant from = Instant.now().plusMillis(500);
    Instant to = from.plusMillis(700);
    List<JsonNode> streamed = new ArrayList<>();
    try (EventStream stream = open("from=" + from + "&to=" + to, token)) {
      for (int i = 0; Instant.now().isBefore(to); i++) {
        expect(201, cluster.allocate("ml", claim("c" + i, "1Mi")));
      }
      expect(201, cluster.allocate("ml", claim("too-late", "1Mi")));
      for (JsonNode event = stream.next(); event.has("sequence"); event = stream.next()) {
        streamed.add(event);
      }
    }
    assertThat(streamed).isEqualTo(cluster.audit("/events?from=" + from + "&to=" + to));
  }

  @Test
  void clientsThatDoNotReadHoldUpNobodyAndMissNothing() throws IOException {
    // More than the sockets' buffers take.
    String labels =
        IntStream.range(0, 200)
            .mapToObj(i -> "label-" + i + "-" + "k".repeat(50) + ": " + "v".repeat(60))
            .collect(Collectors.joining(", "));
    expect(
        200,
        cluster.apply(
            IntStream.range(0, 240)
                .mapToObj(i -> Manifests.node("n" + i + ", labels: {" + labels + "}"))
                .collect(Collectors.joining())));
    long last = cluster.position();
    try (EventStream a = open("", token);
        EventStream b = open("", token);
        EventStream c = open("", token);
        EventStream live = open("after=" + last, token)) {
      long granted = expect(201, cluster.allocate("ml", claim("first", "1Gi"))).position();

      assertThat(List.of(a.status(), b.status())).containsOnly(200);
      assertThat(position(live.next())).isEqualTo(granted);
      for (long expected = 0; expected <= granted; expected++) {
        assertThat(position(c.next())).isEqualTo(expected);
      }
    }
  }

  @Test
  void oneCallerCannotTakeEveryStreamAndGetsThemBackByLeaving() throws IOException {
    List<EventStream> streams = new ArrayList<>();
    try {
      while (streams.size() <= 50) {
        streams.add(open("", token));
      }
      assertThat(streams.subList(0, 50)).map(EventStream::status).containsOnly(200);
      assertThat(streams.get(50).status()).isEqualTo(429);
      assertThat(
              LEDGER
                  .context()
                  .getBean(MeterRegistry.class)
                  .get("shareledger.streams.open")
                  .gauge()
                  .value())
          .isGreaterThanOrEqualTo(50);
      expect(200, cluster.query("/events/stream?follow=false"));
    } finally {
      for (EventStream stream : streams) {
        stream.close();
      }
    }
    // A write is what shows that a client has left.
    eventually(
        () -> {
          expect(409, cluster.allocate("ml", claim("large", "99Gi")));
          expect(
              200,
              new Cluster(LEDGER.as(token), cluster.name()).query("/events/stream?follow=false"));
        });
  }

  @Test
  void theWatchVerbPrintsThePastAndThenWhatHappens(@TempDir Path home) {
    Cli cli = new Cli(home, LEDGER, cluster.name());
    long first = expect(201, cluster.allocate("ml", claim("first", "1Gi"))).position();
    CompletableFuture<String> printed =
        CompletableFuture.supplyAsync(() -> cli.out("history -w -n ml --limit 2 -o name"));
    long second = expect(200, cluster.release("ml", "first")).position();

    assertThat(printed.orTimeout(1, TimeUnit.MINUTES).join().lines())
        .containsExactly("event/" + first, "event/" + second);
  }

  private static long position(JsonNode event) {
    return Long.parseLong(event.required("sequence").asString());
  }

  private EventStream open(String query, String bearer, String... headers) throws IOException {
    return new EventStream(
        LEDGER.url() + "/v1/audit/clusters/" + cluster.name() + "/events/stream?" + query,
        bearer,
        headers);
  }

  private String token(Duration life, String... namespaces) {
    return LEDGER
        .tokens()
        .mint(
            "of-" + cluster.name(), List.of("auditor"), List.of(), List.of(namespaces), null, life);
  }
}
