package dev.shareledger.cli.http;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Talks to one server. A request is repeated unchanged, so a command keeps its idempotency key. */
public final class Client {
  private static final int MAX_ATTEMPTS = 20;
  private static final int MAX_ATTEMPTS_UNANSWERED = 2;
  private static final int PAGE_SIZE = 1000;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 2_000;
  // A busy server, or one that is loading the cluster, must not pass for one that is down.
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(10);

  private final Endpoint endpoint;
  private final Terminal terminal;
  private final Duration timeout;
  private final Duration retryFor;

  /** Once a server has been there it may be restarting, and is worth waiting for. */
  private boolean reached;

  private boolean warnedOfGap;

  public Client(Endpoint endpoint, Terminal terminal, Duration timeout, Duration retryFor) {
    this.endpoint = endpoint;
    this.terminal = terminal;
    this.timeout = timeout;
    this.retryFor = retryFor;
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  /** The body. If it is a report over a mirror's gap, the first such is warned of. */
  public Json get(Route route) {
    Json body = send(Request.get(route)).body();
    GapWarning.of(body)
        .filter(unused -> !warnedOfGap)
        .ifPresent(
            warning -> {
              warnedOfGap = true;
              terminal.note(warning);
            });
    return body;
  }

  /** One short attempt, for answers that the caller can do without. */
  public Response probe(Route route) {
    try {
      return Transport.send(endpoint.server(), signed(Request.get(route)), PROBE_TIMEOUT);
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  /** Hands over up to {@code limit} items, page by page. Returns whether it reached the end. */
  public boolean list(Route route, long limit, Consumer<Json> items) {
    String cursor = null;
    long left = limit;
    // checkError flushes each page, and tells when the reader of a pipe has had enough.
    while (left > 0 && !terminal.out().checkError()) {
      Json page = get(route.with("limit", Math.min(left, PAGE_SIZE)).with("cursor", cursor));
      for (Json item : page.get("items").items()) {
        items.accept(item);
        left--;
      }
      String next = page.text("next");
      if (next.isEmpty()) {
        return true;
      }
      if (next.equals(cursor)) {
        throw Failure.error("the server keeps returning the same page of " + route.path());
      }
      cursor = next;
    }
    return false;
  }

  public void list(Route route, Consumer<Json> items) {
    list(route, Long.MAX_VALUE, items);
  }

  /** Returns the first answer that is not temporary, or throws when the retries run out. */
  public Response send(Request request) {
    return retry(request, () -> Transport.send(endpoint.server(), signed(request), timeout));
  }

  /** Retries until a body starts to arrive, and throws what the server said if none does. */
  public Download download(Request request) {
    AtomicReference<Download> download = new AtomicReference<>();
    Response response =
        retry(
            request,
            () -> {
              HttpURLConnection connection =
                  Transport.start(
                      endpoint.server(), signed(request).with("Accept", "*/*"), timeout, null);
              if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                return Transport.receive(connection);
              }
              download.set(
                  new Download(
                      connection.getInputStream(),
                      connection.getHeaderFieldLong("Ledger-Position", -1)));
              return new Response(
                  HttpURLConnection.HTTP_OK,
                  Json.parse(new byte[0]),
                  OptionalLong.empty(),
                  Optional.empty(),
                  false);
            });
    Download started = download.get();
    if (started == null) {
      throw response.failure(UnaryOperator.identity());
    }
    return started;
  }

  /** Streams a body of any length, once, and waits for the answer however long that takes. */
  public Response upload(Request request, InputStream body) {
    try {
      return Transport.receive(
          Transport.start(endpoint.server(), signed(request), Duration.ZERO, body));
    } catch (IOException e) {
      throw unreachable(e);
    }
  }

  private interface Attempt {
    Response make() throws IOException;
  }

  private Response retry(Request request, Attempt once) {
    long start = System.nanoTime();
    boolean sent = false;
    for (int attempt = 1; ; attempt++) {
      Duration pause = backoff(attempt);
      Failure failure;
      try {
        Response response = once.make();
        reached = true;
        if (!response.isTemporary()) {
          return response;
        }
        sent = true;
        failure = response.failure(UnaryOperator.identity());
        pause = Collections.max(List.of(pause, response.retryAfter().orElse(pause)));
      } catch (IOException e) {
        sent |= !(e instanceof Transport.NotSent);
        reached |= sent;
        failure = unreachable(e);
      }
      boolean late = pause.plusNanos(System.nanoTime() - start).compareTo(retryFor) > 0;
      if (late || attempt >= (reached ? MAX_ATTEMPTS : MAX_ATTEMPTS_UNANSWERED)) {
        throw giveUp(failure, request, sent);
      }
      if (attempt == MAX_ATTEMPTS_UNANSWERED) {
        terminal.note("retrying: " + failure.sentence());
      }
      sleep(pause);
    }
  }

  private Request signed(Request request) {
    String token = endpoint.token();
    return request.with("Authorization", token == null ? null : "Bearer " + token);
  }

  private Failure unreachable(IOException e) {
    return Failure.unavailable("no answer from " + endpoint + ": " + e.getMessage());
  }

  private Failure giveUp(Failure failure, Request request, boolean sent) {
    String key = request.headers().get(CommandOptions.KEY_HEADER);
    if (sent && key != null) {
      return failure.withDetail(
          "It may have been recorded. Repeat it safely with --idempotency-key "
              + CommandOptions.firstKey(key));
    }
    if (request.route().query().contains("atLeast=")) {
      return failure.withDetail("If the views are behind, --stale reads them as they are.");
    }
    return reached
        ? failure
        : failure.withDetail("Start a server with `shareledger dev`, or check --server.");
  }

  /** Jittered, so that callers turned away together do not come back together. */
  private static Duration backoff(int attempt) {
    long millis = Math.min(FIRST_PAUSE_MILLIS << (attempt - 1), LONGEST_PAUSE_MILLIS);
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis));
  }

  public static void sleep(Duration pause) {
    try {
      Thread.sleep(pause.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.unavailable("interrupted while waiting to retry");
    }
  }
}
