package dev.shareledger.web.http;

import dev.shareledger.web.auth.SignInFilter;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.web.servlet.HandlerMapping;

/**
 * Bounds the requests in hand, so that threads are left to refuse the rest, and times each by its
 * route.
 */
public final class AdmissionFilter extends HttpFilter {
  private static final long serialVersionUID = 1;
  private static final Set<String> METHODS = Set.of("GET", "HEAD", "POST", "PUT", "DELETE");
  private static final Duration[] BUCKETS =
      LongStream.of(1, 5, 10, 25, 50, 100, 250, 500, 1_000, 5_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private record Route(String method, String uri, int status) {}

  private final transient MeterRegistry meters;
  private final transient Map<Route, Timer> timers = new ConcurrentHashMap<>();
  private final int maxRequests;
  private final Semaphore places;

  public AdmissionFilter(MeterRegistry meters, int maxRequests) {
    this.meters = meters;
    this.maxRequests = maxRequests;
    this.places = new Semaphore(maxRequests);
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    long start = System.nanoTime();
    // What Tomcat answers if something is thrown.
    int status = HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
    try {
      admit(request, response, chain);
      status = response.getStatus();
    } finally {
      record(request, status, System.nanoTime() - start);
    }
  }

  private void admit(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    if (request.getRequestURI().indexOf(';') >= 0) {
      // Spring would drop the rest of the segment, and act on another name than the one given.
      Problem.unreadable("A path cannot hold a semicolon.").send(response);
    } else if (SignInFilter.PROBES.contains(request.getRequestURI())) {
      chain.doFilter(request, response);
    } else if (places.tryAcquire()) {
      try {
        chain.doFilter(request, response);
      } finally {
        places.release();
      }
    } else {
      Problem.overloaded(
              "This service is handling " + maxRequests + " requests already. Try again.")
          .send(response);
    }
  }

  private void record(HttpServletRequest request, int status, long nanos) {
    Object pattern = request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE);
    String method = METHODS.contains(request.getMethod()) ? request.getMethod() : "OTHER";
    timers
        .computeIfAbsent(new Route(method, Objects.toString(pattern, "none"), status), this::timer)
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  private Timer timer(Route route) {
    return Timer.builder("http.server.requests")
        .tags(
            "method",
            route.method(),
            "uri",
            route.uri(),
            "status",
            Integer.toString(route.status()))
        .serviceLevelObjectives(BUCKETS)
        .register(meters);
  }
}
