package dev.shareledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.EventWriter;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Prover;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.SigningKey;
import dev.shareledger.ledger.proof.Subtree;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A ledger that holds its signing keys and will sign anything, as no real server can be made to.
 */
final class ForgingServer implements AutoCloseable {
  static final String ORIGIN = "ledger.test/default/1";

  final List<String> seen = new CopyOnWriteArrayList<>();
  volatile String origin = ORIGIN;
  volatile List<SigningKey> keys = List.of(SigningKey.of("first"));
  volatile boolean firstKeyIntrudes;
  volatile boolean hidesEvents;
  volatile int failWith;
  volatile int unsigned;
  volatile String token = "secret";

  private final List<byte[]> events = new ArrayList<>();
  private final HttpServer server;

  ForgingServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/", this::handle);
    server.start();
    add(new ClusterCreated("authority", Map.of()), "admin");
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  synchronized void add(Event event, String actor) {
    int position = events.size();
    Envelope envelope =
        new Envelope(
            "id-" + position,
            origin,
            "default",
            new Stamp(position, Instant.EPOCH),
            new Attribution(actor, null, null, null),
            "command",
            position == 0 ? null : Hash.ofLeaf(events.get(position - 1)),
            new CommandEnd(null, Hash.of()));
    events.add(EventWriter.write(envelope, EventData.of(event)));
  }

  /** Keeps the first events, and writes others after them up to a size. */
  synchronized void rewrite(int keep, int size, String actor) {
    events.subList(keep, events.size()).clear();
    while (events.size() < size) {
      add(new OperatorActed("Rebuild", "test", Instant.EPOCH, Map.of()), actor);
    }
  }

  synchronized void growTo(int size) {
    rewrite(events.size(), size, "admin");
  }

  synchronized void acceptLoss(String next, long published) {
    String previous = origin;
    origin = next;
    add(
        new OriginChanged(OriginChanged.Cause.LOSS_ACCEPTED, previous, published, null),
        "operator");
  }

  synchronized String checkpoint() {
    TreeHead tree = TreeHead.EMPTY;
    for (byte[] event : events) {
      tree = tree.append(event).head();
    }
    Checkpoint checkpoint = Checkpoint.of(origin, tree);
    if (!firstKeyIntrudes) {
      return SignedCheckpoint.sign(checkpoint, keys).toString();
    }
    // Whoever can write to the database can put a signature of their own before the true one.
    String honest = SignedCheckpoint.sign(checkpoint, keys.subList(1, 2)).toString();
    return SignedCheckpoint.sign(checkpoint, keys.subList(0, 1))
        + honest.substring(checkpoint.text().length() + 1);
  }

  String verifierKeys() {
    return keys.stream().map(key -> key.verifier(origin) + "\n").collect(Collectors.joining());
  }

  synchronized String export(int from, int size) {
    return events.subList(from, size).stream()
        .map(event -> new String(event, UTF_8) + "\n")
        .collect(Collectors.joining());
  }

  private List<byte[]> storedHashes() {
    List<byte[]> rows = new ArrayList<>();
    TreeHead tree = TreeHead.EMPTY;
    for (byte[] event : events) {
      TreeHead.Extension next = tree.append(event);
      rows.add(next.completed());
      tree = next.head();
    }
    return rows;
  }

  private Json consistency(int from, int to) {
    List<byte[]> rows = storedHashes();
    Function<Subtree, Hash> read =
        part ->
            Hash.fromBytes(
                Arrays.copyOfRange(
                    rows.get((int) part.lastLeaf()),
                    part.level() * Hash.BYTES,
                    (part.level() + 1) * Hash.BYTES));
    Prover prover =
        new Prover(wanted -> wanted.stream().collect(Collectors.toMap(part -> part, read)));
    return Json.object(
        "hashes", prover.consistency(from, to).stream().map(Hash::toString).toList());
  }

  private Json stored(int from, int limit) {
    List<byte[]> rows = storedHashes();
    return Json.object(
        "items",
        IntStream.range(from, Math.min(rows.size(), from + limit))
            .mapToObj(
                i ->
                    Json.object(
                        "position",
                        i,
                        "hashes",
                        Base64.getEncoder().encodeToString(rows.get(i)),
                        "recordedAt",
                        Instant.EPOCH.toString(),
                        "endsCommand",
                        true))
            .toList());
  }

  private synchronized void handle(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString().replaceFirst(".*/clusters/default/", "");
    seen.add(target);
    int[] numbers =
        java.util.regex.Pattern.compile("\\d+")
            .matcher(target)
            .results()
            .mapToInt(found -> Integer.parseInt(found.group()))
            .toArray();
    boolean signedIn =
        ("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"));
    int status =
        !signedIn
            ? 401
            : hidesEvents && target.startsWith("proofs/stored")
                ? 403
                : failWith != 0 ? failWith : 200;
    Object answer =
        status != 200
            ? "{}"
            : switch (target.replaceFirst("\\?.*", "")) {
              case "checkpoint" -> checkpoint();
              case "keys" -> verifierKeys();
              case "export" -> export(numbers[1], numbers[0]);
              case "proofs/stored" -> stored(numbers[0], numbers[1]);
              default -> consistency(numbers[0], numbers[1]);
            };
    byte[] body = answer.toString().getBytes(UTF_8);
    exchange.getResponseHeaders().add("Connection", "close");
    exchange
        .getResponseHeaders()
        .add("Ledger-Position", String.valueOf(events.size() - 1 + unsigned));
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
