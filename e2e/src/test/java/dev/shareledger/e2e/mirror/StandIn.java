package dev.shareledger.e2e.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.mirror.objects.MirroredKind;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * An API server that a test makes misbehave in ways that a real one cannot be asked to. It serves
 * the core kinds, and the others only where it has an object. Each page has one item.
 */
final class StandIn implements AutoCloseable {
  private static final String END = "";
  private static final String STALL = " ";

  /** Paths with their queries. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  /** How many more requests for a later page are told that their token has expired. */
  final AtomicInteger expiredPages = new AtomicInteger();

  volatile boolean down;

  private final Map<String, Map<String, ObjectNode>> objects = new HashMap<>();
  private final Map<String, BlockingQueue<String>> watches = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
  private long version = 1;

  StandIn() throws IOException {
    server.setExecutor(threads);
    server.createContext("/", this::answer);
    server.start();
  }

  Path kubeconfig(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve("kubeconfig"),
        """
        current-context: here
        contexts: [{name: here, context: {cluster: here, user: me}}]
        clusters: [{name: here, cluster: {server: "http://%s:%d"}}]
        users: [{name: me, user: {token: secret}}]
        """
            .formatted(Loopback.ADDRESS, server.getAddress().getPort()));
  }

  /** Changes objects, and tells their watches so unless the type is null. */
  synchronized void change(String type, boolean present, String yaml) {
    for (String json : Kube.asJson(yaml)) {
      ObjectNode object = (ObjectNode) JsonMapper.shared().readTree(json);
      object.withObject("metadata").put("resourceVersion", Long.toString(++version));
      String group = object.get("apiVersion").asString();
      String path =
          (group.equals("v1") ? "/api/" : "/apis/")
              + group
              + "/"
              + MirroredKind.named(object.get("kind").asString()).orElseThrow().plural();
      objects
          .computeIfAbsent(path, unused -> new TreeMap<>())
          .compute(object.at("/metadata/name").asString(), (name, old) -> present ? object : null);
      if (type != null) {
        watch(path).add("{\"type\":\"" + type + "\",\"object\":" + object + "}\n");
      }
    }
  }

  void expire(String path) {
    watch(path)
        .add(
            "{\"type\":\"ERROR\",\"object\":{\"kind\":\"Status\",\"code\":410,\"message\":\"too old\"}}\n");
    watch(path).add(END);
  }

  /** The open watch stays open, and never says anything again. */
  void stall(String path) {
    watch(path).add(STALL);
  }

  void endWatches() {
    watches.values().forEach(watch -> watch.add(END));
  }

  private BlockingQueue<String> watch(String path) {
    return watches.computeIfAbsent(path, unused -> new LinkedBlockingQueue<>());
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      String query = String.valueOf(exchange.getRequestURI().getQuery());
      requests.add(exchange.getRequestMethod() + " " + path + "?" + query);
      if (down) {
        send(exchange, 503, "{\"message\":\"away\"}");
      } else if (path.equals("/version")) {
        send(exchange, 200, "{\"gitVersion\":\"v1.99.0\"}");
      } else if (query.contains("watch=true")) {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().flush();
        if (!query.endsWith("limit=1")) {
          follow(exchange, path, Long.parseLong(query.replaceAll(".*timeoutSeconds=", "")));
        }
      } else {
        list(exchange, path, query);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void follow(HttpExchange exchange, String path, long seconds)
      throws IOException, InterruptedException {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    while (true) {
      String event = watch(path).poll(end - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (STALL.equals(event)) {
        new CountDownLatch(1).await();
      } else if (event == null || event.equals(END)) {
        return;
      }
      exchange.getResponseBody().write(event.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    }
  }

  private synchronized void list(HttpExchange exchange, String path, String query)
      throws IOException {
    int from =
        query.contains("continue=") ? Integer.parseInt(query.replaceAll(".*continue=", "")) : 0;
    if (!objects.containsKey(path) && !path.startsWith("/api/")) {
      send(exchange, 404, "404 page not found");
    } else if (from > 0 && expiredPages.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
      send(exchange, 410, "{\"message\":\"the token is too old\"}");
    } else {
      List<ObjectNode> all =
          query.contains("fieldSelector")
              ? List.of()
              : List.copyOf(objects.getOrDefault(path, Map.of()).values());
      String kind = MirroredKind.named(path.replaceAll(".*/", "")).orElseThrow().name();
      send(
          exchange,
          200,
          "{\"kind\":\"%sList\",\"apiVersion\":\"%s\",\"metadata\":{\"resourceVersion\":\"%d\",\"continue\":\"%s\"},\"items\":%s}"
              .formatted(
                  kind,
                  path.replaceAll("^/apis?/|/[^/]*$", ""),
                  version,
                  from + 1 < all.size() ? from + 1 : "",
                  all.stream()
                      .skip(from)
                      .limit(1)
                      .map(item -> item.deepCopy().remove(List.of("kind", "apiVersion")))
                      .toList()));
    }
  }

  private static void send(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
