package dev.shareledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives prepared answers in order, for what a real server cannot be made to say on cue. */
final class ScriptedServer implements AutoCloseable {
  private static final int HANG_UP = 0;

  record Seen(String line, Headers headers, String body) {
    String key() {
      return headers.getFirst("Idempotency-Key");
    }
  }

  private record Answer(int status, String body, List<String> headerPairs) {}

  final List<Seen> seen = new CopyOnWriteArrayList<>();
  private final Queue<Answer> script = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  ScriptedServer() {
    try {
      server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Single quotes in the body stand for double ones. */
  ScriptedServer answer(int status, String body, String... headerPairs) {
    script.add(new Answer(status, body.replace('\'', '"'), List.of(headerPairs)));
    return this;
  }

  ScriptedServer hangUp() {
    return answer(HANG_UP, "");
  }

  List<String> lines() {
    return seen.stream().map(Seen::line).toList();
  }

  List<String> keys() {
    return seen.stream().map(Seen::key).toList();
  }

  private void handle(HttpExchange exchange) throws IOException {
    seen.add(
        new Seen(
            exchange.getRequestMethod() + " " + exchange.getRequestURI(),
            exchange.getRequestHeaders(),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    Answer answer = script.isEmpty() ? new Answer(500, "{}", List.of()) : script.remove();
    if (answer.status() != HANG_UP) {
      List<String> pairs = answer.headerPairs();
      for (int i = 0; i < pairs.size(); i += 2) {
        exchange.getResponseHeaders().add(pairs.get(i), pairs.get(i + 1));
      }
      byte[] body = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.status(), body.length);
      exchange.getResponseBody().write(body);
    }
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
