package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shareledger.cli.http.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three nodes and one client, against a server that notes what it is sent. */
class HeartbeatLoadTest {
  private static final Duration INTERVAL = Duration.ofMillis(150);

  private final List<String> heartbeats = new CopyOnWriteArrayList<>();
  private final List<String> reporters = new CopyOnWriteArrayList<>();
  private volatile String release = "released";
  private HttpServer server;
  private HeartbeatLoad load;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/v1/clusters/c/", this::answer);
    server.start();
    Endpoint endpoint =
        new Endpoint(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "admin");
    load = new HeartbeatLoad(endpoint, "c", new WatchedNodes(3, node -> "of-" + node), 1, INTERVAL);
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void everyNodeBeatsOnceInAnIntervalWithItsOwnToken() throws IOException {
    load.allocations(INTERVAL, false);
    assertThat(heartbeats).isEmpty();

    assertThat(load.allocations(INTERVAL.multipliedBy(2), true).heartbeatsDue()).isEqualTo(6);
    assertThat(heartbeats)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 6)
                .mapToObj(i -> "watched-%1$d Bearer of-watched-%1$d".formatted(i % 3))
                .toList());
    assertThat(load.acknowledged().watches().count()).isEqualTo(3);
  }

  @Test
  void aLifeIsReportedTwiceByItsNode() throws IOException {
    release = "releasing";
    while (reporters.isEmpty()) {
      load.lives(INTERVAL);
    }

    assertThat(reporters).startsWith("Bearer of-watched-0", "Bearer of-watched-0");
    assertThat(load.acknowledged().releases().count() * 2).isEqualTo(reporters.size());
  }

  @Test
  void stopsIfAReleaseOnAWatchedNodeDoesNotWait() {
    assertThatThrownBy(() -> load.lives(Duration.ofSeconds(30)))
        .hasMessage("releasing round-0-client-0-1 got HTTP 200");
  }

  private void answer(HttpExchange exchange) throws IOException {
    String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String path = exchange.getRequestURI().getPath();
    String token = exchange.getRequestHeaders().getFirst("Authorization");
    String body = "{\"shareID\":\"s\",\"result\":\"" + release + "\"}";
    if (path.endsWith("/heartbeat")) {
      heartbeats.add(Path.of(path).getParent().getFileName() + " " + token);
    } else if (path.endsWith("/status")) {
      reporters.add(token);
      body = sent.replace("Removed", "Released");
    }
    exchange.sendResponseHeaders(path.endsWith("/claims") ? 201 : 200, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
    exchange.close();
  }
}
