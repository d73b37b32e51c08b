package dev.shareledger.audit.stream;

import static java.util.Objects.requireNonNull;

import dev.shareledger.audit.query.Views;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.Threads;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.stereotype.Component;

/**
 * Serves all open streams in turns on a few threads, so that they use only as many database
 * connections. The views are polled once for each cluster, however many follow it.
 */
@Component
final class Followers implements ApplicationListener<ContextClosedEvent> {
  private static final Logger LOG = LoggerFactory.getLogger(Followers.class);
  private static final int MAX_STREAMS = 500;
  private static final int MAX_OF_ONE_CALLER = 50;
  private static final int THREADS = 2;
  private static final Duration POLL = Duration.ofMillis(100);

  private final Views views;
  private final Set<Place> places = ConcurrentHashMap.newKeySet();
  private final Map<Ending, Counter> ended = new EnumMap<>(Ending.class);
  private final ScheduledExecutorService poller =
      Executors.newSingleThreadScheduledExecutor(Threads.named("stream-poll"));
  // Its queue holds each stream at most once.
  private final ExecutorService turns =
      Executors.newFixedThreadPool(THREADS, Threads.named("stream"));
  private volatile Map<String, Optional<LiveView>> polled = Map.of();
  private volatile boolean stopping;

  Followers(Views views, MeterRegistry meters) {
    this.views = views;
    Gauge.builder("shareledger.streams.open", places, Set::size).register(meters);
    for (Ending ending : Ending.values()) {
      ended.put(ending, meters.counter("shareledger.streams.ended", "reason", ending.reason));
    }
    Threads.repeat(poller, POLL, "poll the views for streams", this::poll);
  }

  /** Takes the response over, and returns at once. */
  synchronized void start(
      Caller caller, Feed feed, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (stopping) {
      throw Problem.unavailable("The service is stopping. Try again.");
    }
    if (places.size() >= MAX_STREAMS) {
      throw Problem.overloaded("This service has " + MAX_STREAMS + " event streams open already.");
    }
    if (places.stream().filter(place -> place.subject.equals(caller.subject())).count()
        >= MAX_OF_ONE_CALLER) {
      throw Problem.overloaded(
          Problem.quoted(caller.subject())
              + " has "
              + MAX_OF_ONE_CALLER
              + " event streams open already.");
    }
    Replies.setType(response, "text/event-stream");

    // Or nginx would hold events back until it had a buffer full.
    response.setHeader("X-Accel-Buffering", "no");
    places.add(new Place(caller, feed, request));
  }

  private void poll() {
    Map<String, Optional<LiveView>> found = new HashMap<>();
    try {
      places.forEach(place -> found.computeIfAbsent(place.follower.cluster(), views::lookUp));
    } finally {
      // Heartbeats and expiry go on while the database is away.
      polled = found;
      places.forEach(Place::wake);
    }
  }

  /** Before the web server stops, which would wait for the streams. */
  @Override
  public void onApplicationEvent(ContextClosedEvent event) {
    synchronized (this) {
      stopping = true;
    }
    Threads.stop(poller);
    Threads.stop(turns);
    places.forEach(place -> place.end(Ending.UNAVAILABLE));
  }

  /** A stream's place in the queue of turns. */
  private final class Place {
    private final String subject;
    private final Follower follower;
    // Wakings that no turn has answered yet. Whoever raises it from 0 queues the turn.
    private final AtomicInteger wakings = new AtomicInteger();

    Place(Caller caller, Feed feed, HttpServletRequest request) throws IOException {
      subject = caller.subject();
      // Tomcat calls back only once the request's own thread has returned.
      Connection connection = new Connection(request, this::wake);
      follower = new Follower(caller, feed, connection);
      connection.open();
    }

    void wake() {
      if (wakings.getAndIncrement() == 0) {
        queue();
      }
    }

    private void queue() {
      try {
        turns.execute(this::takeTurn);
      } catch (RejectedExecutionException e) {
        LOG.debug("A stream ends with the service", e);
      }
    }

    private void takeTurn() {
      int answered = wakings.get();
      Follower.Turn turn;
      try {
        turn = follower.takeTurn(views, polled);
      } catch (RuntimeException e) {
        LOG.warn("A stream of cluster {} cannot go on: {}", follower.cluster(), e.toString());
        turn = new Follower.Turn(false, Ending.after(e));
      }
      Ending ending = turn.ending();
      if (ending != null) {
        end(ending);
      } else if (turn.more() || wakings.addAndGet(-answered) > 0) {
        queue();
      }
    }

    private void end(Ending ending) {
      places.remove(this);
      requireNonNull(ended.get(ending)).increment();
      follower.end(ending);
    }
  }
}
