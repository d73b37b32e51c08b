package dev.shareledger.devserver.faults;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.web.Threads;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Callers that allocate and release through any replica, repeat a command until it is answered, and
 * remember every answer.
 */
final class Clients implements AutoCloseable {
  static final List<String> CLUSTERS = List.of("north", "south");

  private static final int CLIENTS = 12;
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  final Map<String, Map<String, Call>> calls = new ConcurrentHashMap<>();
  final AtomicLong answered = new AtomicLong();
  final AtomicLong repeated = new AtomicLong();
  final AtomicLong replayed = new AtomicLong();
  final List<String> surprises = new CopyOnWriteArrayList<>();

  private final List<Endpoint> replicas;
  private final Terminal quiet =
      new Terminal(
          InputStream.nullInputStream(),
          new PrintWriter(Writer.nullWriter()),
          new PrintWriter(Writer.nullWriter()),
          Map.of());
  private final ExecutorService threads =
      Executors.newFixedThreadPool(CLIENTS, Threads.named("client"));
  private volatile boolean stopping;

  Clients(Rig rig) {
    replicas = rig.commands.stream().map(rig::endpoint).toList();
  }

  /** Each cluster starts on another replica, with less than its clients want. */
  void start() {
    for (int at = 0; at < CLUSTERS.size(); at++) {
      Client admin =
          new Client(replicas.get(at), quiet, Duration.ofMinutes(1), Duration.ofMinutes(1));
      admin.send(Request.put(Route.commands(CLUSTERS.get(at)), Json.object())).body();
      admin
          .send(Request.post(Route.commands(CLUSTERS.get(at)).then("apply"), Fleets.of(2, 2)))
          .body();
      calls.put(CLUSTERS.get(at), new ConcurrentHashMap<>());
    }
    IntStream.range(0, CLIENTS).forEach(client -> threads.execute(() -> work(client)));
  }

  private void work(int client) {
    Random random = new Random(client);
    String cluster = CLUSTERS.get(client % CLUSTERS.size());
    Route claims = Route.commands(cluster).then("namespaces", Fleets.TENANT, "claims");
    Deque<String> held = new ArrayDeque<>();
    for (long count = 0; !stopping; count++) {
      String name = "c" + client + "-" + count;
      if (held.size() > random.nextInt(6)) {
        call(cluster, name, Request.delete(claims.then(held.remove())), random);
      } else if (call(
              cluster,
              name,
              Request.post(claims, Fleets.claim(name, 5 + 5 * random.nextInt(8))),
              random)
          == 201) {
        held.add(name);
      }
    }
  }

  private int call(String cluster, String reference, Request bare, Random random) {
    Map<String, Call> history = requireNonNull(calls.get(cluster));
    history.put(reference, new Call(reference, Call.Promise.NONE, -1, ""));
    Request request =
        new Request(
                bare.method(),
                bare.route().with("reference", reference),
                bare.headers(),
                bare.body())
            .with("Idempotency-Key", reference);
    while (true) {
      try {
        Response response =
            new Client(replicas.get(random.nextInt(replicas.size())), quiet, TIMEOUT, Duration.ZERO)
                .send(request);
        boolean recorded =
            response.status() == 201
                || response.json().get("refusal").isPresent()
                || response.json().text("result").equals("released");
        if (!recorded) {
          surprises.add(reference + " got " + response.status() + " " + response.json());
        }
        List<Json> shares =
            response.status() == 201
                ? response.json().get("status", "ledger", "shares").items()
                : List.of();
        history.put(
            reference,
            new Call(
                reference,
                recorded ? Call.Promise.RECORDED : Call.Promise.NONE,
                response.position().orElse(-1),
                shares.isEmpty() ? "" : shares.get(0).text("id")));
        answered.incrementAndGet();
        replayed.addAndGet(response.replayed() ? 1 : 0);
        return response.status();
      } catch (Failure unanswered) {
        repeated.incrementAndGet();
        Client.sleep(Duration.ofMillis(50));
      }
    }
  }

  /** Whether every command has had its answer in time. */
  boolean finish(Duration patience) throws InterruptedException {
    stopping = true;
    threads.shutdown();
    return threads.awaitTermination(patience.toSeconds(), TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    stopping = true;
    threads.shutdownNow();
  }
}
