package dev.shareledger.audit.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.audit.query.Views;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.http.Replies;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One open stream, which is served in short turns. Only one thread at a time takes its turn. */
final class Follower {
  private static final Duration HEARTBEAT = Duration.ofSeconds(5);
  private static final Duration MAX_STALL = Duration.ofSeconds(15);

  private final Caller caller;
  private final Feed feed;
  private final Connection connection;
  private Instant heartbeatAt = Instant.MIN;
  private Instant lastReady = Instant.now();
  private boolean behind = true;

  Follower(Caller caller, Feed feed, Connection connection) {
    this.caller = caller;
    this.feed = feed;
    this.connection = connection;
  }

  String cluster() {
    return feed.cluster();
  }

  /** What a turn leaves to do. */
  record Turn(boolean more, @Nullable Ending ending) {}

  /**
   * Sends what there is, up to a page.
   *
   * @param polled the views as they lately were, where that is known; empty for a cluster that is
   *     gone
   */
  Turn takeTurn(Views views, Map<String, Optional<LiveView>> polled) {
    Instant now = Instant.now();
    if (connection.isClosed() || !now.isBefore(caller.expires())) {
      return new Turn(false, connection.isClosed() ? Ending.GONE : Ending.TOKEN_EXPIRED);
    }
    if (!connection.flush()) {
      return new Turn(false, now.isAfter(lastReady.plus(MAX_STALL)) ? Ending.TOO_SLOW : null);
    }
    lastReady = now;
    Optional<LiveView> view = polled.get(cluster());
    if (behind || (view != null && (view.isEmpty() || feed.isDue(view.get(), now)))) {
      behind = feed.read(views, event -> connection.offer(message(event)));
    }
    if (feed.isFinished()) {
      return new Turn(
          false, connection.flush() && connection.offer(new byte[0]) ? Ending.FINISHED : null);
    }
    // The id spares a client with a narrow filter a second search of what did not match.
    if (now.isAfter(heartbeatAt)
        && connection.offer((": heartbeat\n" + idLine() + "\n").getBytes(UTF_8))) {
      heartbeatAt = now.plus(HEARTBEAT);
    }
    return new Turn(connection.flush() && behind, null);
  }

  void end(Ending ending) {
    String data =
        new String(
            Replies.json(new TreeMap<>(Map.of("reason", ending.reason, "detail", ending.detail))),
            UTF_8);
    connection.offer(("event: end\n" + idLine() + "data: " + data + "\n\n").getBytes(UTF_8));
    connection.close();
  }

  private String idLine() {
    Long id = feed.id();
    return id == null ? "" : "id: " + id + "\n";
  }

  private static byte[] message(StoredEvent event) {
    // The writer puts no line break in an event, and an edited row must not forge a message.
    String line = new String(event.body(), UTF_8).replace('\n', ' ').replace('\r', ' ');
    return ("id: " + event.position() + "\ndata: " + line + "\n\n").getBytes(UTF_8);
  }
}
