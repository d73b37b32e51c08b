package dev.shareledger.command.forward;

import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.store.log.Replicas;
import dev.shareledger.web.HttpClients;
import dev.shareledger.web.Threads;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.problem.Problem;
import dev.shareledger.web.problem.ProblemAdvice;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * Lets any replica answer for any cluster. The owner checks the caller and the request as if it had
 * been asked itself. A request is passed on once and never repeated: only its caller may do that.
 */
public final class Forwarder implements Filter, AutoCloseable {
  private static final String MARK = "ShareLedger-Forwarded";
  private static final Pattern CLUSTER =
      Pattern.compile("/v1/clusters/([a-z0-9][a-z0-9.-]{0,252})(/.*)?");

  /** One must answer while the owner is down, and the other has a body of any length. */
  private static final Set<String> OWN = Set.of("/status", "/restore");

  private static final List<String> ASKED =
      List.of(
          "Authorization",
          "Content-Type",
          "Idempotency-Key",
          "If-Match",
          "If-None-Match",
          "If-Unmodified-Since");
  private static final Set<String> HOP =
      Set.of("connection", "content-length", "date", "keep-alive", "transfer-encoding");

  /** Longer than a long poll with its waits for the writer. */
  private static final Duration PATIENCE = Duration.ofSeconds(140);

  private static final int MAX_WITH_BODIES = 512;

  /** Tomcat keeps 128 KiB for each open request, and these may take a quarter of the heap. */
  private static final int MAX_READS =
      (int) Math.min(10_000, Runtime.getRuntime().maxMemory() / 4 / (128 << 10));

  private record Flight(String cluster, Replicas.Peer peer, CompletableFuture<?> answer) {}

  private final Predicate<String> isOwnedHere;
  private final Owners owners;
  private final Bodies bodies =
      Bodies.unparsed(ManifestReader.MAX_APPLY_BYTES, 2 * ManifestReader.MAX_APPLY_BYTES);
  private final Semaphore commands = new Semaphore(MAX_WITH_BODIES);
  private final Semaphore reads = new Semaphore(MAX_READS);
  private final Set<Flight> flights = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService ticker =
      Executors.newSingleThreadScheduledExecutor(Threads.named("forwarder"));
  private final Supplier<HttpClient> http = HttpClients.direct("forward", Duration.ofSeconds(2));
  private final Counter answered;
  private final Counter unanswered;

  public Forwarder(
      Replicas replicas, String address, Predicate<String> isOwnedHere, MeterRegistry meters) {
    this.isOwnedHere = isOwnedHere;
    owners = new Owners(replicas);
    answered = meters.counter("shareledger.forwarded", "outcome", "answered");
    unanswered = meters.counter("shareledger.forwarded", "outcome", "unanswered");
    replicas.announce(address);
    Threads.repeat(
        ticker, Duration.ofSeconds(10), "announce this replica", () -> replicas.announce(address));
    Threads.repeat(ticker, Owners.REMEMBERED, "watch the owners", this::giveUpOnFormerOwners);
  }

  @Override
  public void doFilter(ServletRequest given, ServletResponse answer, FilterChain chain)
      throws IOException, ServletException {
    HttpServletRequest request = (HttpServletRequest) given;
    Matcher path = CLUSTER.matcher(request.getRequestURI());
    boolean mayBeAnothers =
        path.matches()
            && !isOwnedHere.test(path.group(1))
            && !OWN.contains(String.valueOf(path.group(2)))
            && request.getHeader(MARK) == null;
    try {
      Replicas.Peer peer = mayBeAnothers ? owners.of(path.group(1)).orElse(null) : null;
      if (peer != null) {
        forward(path.group(1), peer, request);
        return;
      }
    } catch (Problem | DataAccessException e) {
      ProblemAdvice.toProblem(e, request, (HttpServletResponse) answer)
          .send((HttpServletResponse) answer);
      return;
    }
    chain.doFilter(given, answer);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // However it ends, the caller is answered.
  private void forward(String cluster, Replicas.Peer peer, HttpServletRequest request) {
    Bodies.Body body = bodies.read(request);
    Semaphore places =
        body.bytes().length == 0 && request.getMethod().equals("GET") ? reads : commands;
    boolean admitted = places.tryAcquire();
    CompletableFuture<HttpResponse<byte[]>> answer;
    try {
      if (!admitted) {
        throw Problem.overloaded(
            "Too many requests are on their way to other replicas. Try again with the same key.");
      }
      answer =
          http.get()
              .sendAsync(
                  copyOf(request, peer, body.bytes()), HttpResponse.BodyHandlers.ofByteArray());
    } catch (RuntimeException e) {
      body.close();
      places.release(admitted ? 1 : 0);
      throw e instanceof IllegalArgumentException
          ? Problem.unreadable("The URL or a header has a character that cannot be passed on.")
          : e;
    }
    // A node's long poll must not hold a thread.
    AsyncContext async = request.startAsync();
    async.setTimeout(0);
    Flight flight = new Flight(cluster, peer, answer);
    flights.add(flight);
    answer.whenComplete(
        (response, failure) -> {
          flights.remove(flight);
          body.close();
          places.release();
          (failure == null ? answered : unanswered).increment();
          if (failure != null
              || response.statusCode() == HttpServletResponse.SC_SERVICE_UNAVAILABLE) {
            owners.forget(cluster);
          }
          async.start(() -> reply(async, failure == null ? response : null));
        });
  }

  private static HttpRequest copyOf(HttpServletRequest request, Replicas.Peer peer, byte[] body) {
    String query = request.getQueryString() == null ? "" : "?" + request.getQueryString();
    HttpRequest.Builder copy =
        HttpRequest.newBuilder(URI.create(peer.address() + request.getRequestURI() + query))
            .timeout(PATIENCE)
            .header(MARK, "true")
            .method(
                request.getMethod(),
                body.length == 0
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofByteArray(body));
    ASKED.forEach(
        name ->
            Collections.list(request.getHeaders(name)).forEach(value -> copy.header(name, value)));
    return copy.build();
  }

  private static void reply(AsyncContext async, @Nullable HttpResponse<byte[]> owners) {
    HttpServletResponse response = (HttpServletResponse) async.getResponse();
    try {
      if (owners == null) {
        Problem.unavailable(
                "The replica that owns this cluster did not answer. Try again with the same key; another takes over when its lease ends.")
            .send(response);
      } else {
        response.setStatus(owners.statusCode());
        owners
            .headers()
            .map()
            .forEach(
                (name, values) ->
                    values.stream()
                        .filter(value -> !HOP.contains(name.toLowerCase(Locale.ROOT)))
                        .forEach(value -> response.addHeader(name, value)));
        response.setContentLength(owners.body().length);
        response.getOutputStream().write(owners.body());
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(Forwarder.class).debug("The caller has gone", e);
    } finally {
      async.complete();
    }
  }

  /** An owner that is frozen or cut off never answers, and its callers should go to the next. */
  private void giveUpOnFormerOwners() {
    Map<String, Optional<Replicas.Peer>> now = new HashMap<>();
    for (Flight flight : flights) {
      if (!now.computeIfAbsent(flight.cluster(), owners::of).equals(Optional.of(flight.peer()))) {
        flight.answer().cancel(true);
      }
    }
  }

  @Override
  public void close() {
    Threads.stop(ticker);
  }
}
