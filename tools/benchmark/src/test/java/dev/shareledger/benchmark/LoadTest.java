package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One client against a server whose first answers are scripted, and whose later ones succeed. */
class LoadTest {
  private static final int HANG_UP = 0;

  private final Queue<Integer> script = new ConcurrentLinkedQueue<>();
  private final List<String> keys = new CopyOnWriteArrayList<>();
  private final List<String> methods = new CopyOnWriteArrayList<>();
  private HttpServer server;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/v1/clusters/c/namespaces/bench/claims", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void releasesEveryAllocationAndNeverReusesAKey() throws IOException {
    Commands acknowledged = run().acknowledged();

    assertThat(methods).startsWith("POST", "DELETE").endsWith("DELETE");
    assertThat(keys).doesNotHaveDuplicates().hasSize((int) acknowledged.count());
    assertThat(acknowledged.releases().differenceFrom(acknowledged.allocations(), "")).isEmpty();
  }

  @Test
  void repeatsAnUnansweredCommandUnderItsKeyAndCountsItOnce() throws IOException {
    script.addAll(List.of(503, HANG_UP));

    Results results = run();

    assertThat(keys.subList(0, 3)).containsOnly(keys.get(0));
    assertThat(results.errors()).isEqualTo(Map.of("HTTP 503", 1L, "connection closed", 1L));
    assertThat(results.acknowledged().count()).isEqualTo(keys.size() - 2);
  }

  @Test
  void aRefusalIsNoAllocation() throws IOException {
    script.add(409);

    Commands acknowledged = run().acknowledged();

    assertThat(acknowledged.refusals().count()).isOne();
    assertThat(acknowledged.allocations().count())
        .isEqualTo(methods.stream().filter("POST"::equals).count() - 1);
  }

  @Test
  void stopsAtAnAnswerThatNoRepeatWouldChange() {
    script.add(200);

    assertThatThrownBy(this::run).hasMessage("allocating client-0-1 got HTTP 200");
  }

  private Results run() throws IOException {
    URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Terminal terminal = new Terminal(InputStream.nullInputStream(), nowhere, nowhere, Map.of());
    Workload workload = new Workload(1, 1, Duration.ZERO, Duration.ofMillis(400));
    return new Load(new Endpoint(url, "token"), "c", workload, terminal).run();
  }

  private void answer(HttpExchange exchange) throws IOException {
    exchange.getRequestBody().readAllBytes();
    keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
    methods.add(exchange.getRequestMethod());
    boolean allocating = exchange.getRequestMethod().equals("POST");
    int status = script.isEmpty() ? (allocating ? 201 : 200) : script.remove();
    if (status != HANG_UP) {
      String body =
          allocating ? "{\"shareID\":\"s" + keys.size() + "\"}" : "{\"result\":\"released\"}";
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
    exchange.close();
  }
}
