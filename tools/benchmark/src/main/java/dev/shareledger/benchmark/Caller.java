package dev.shareledger.benchmark;

import dev.shareledger.cli.shell.Failure;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.Objects;

/**
 * One client: it allocates a claim, releases it, and starts again until its time is up. A command
 * without a final answer is repeated under the same key, and its latency includes every attempt.
 */
final class Caller {
  private static final Duration RETRY_PAUSE = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private enum State {
    WAITING,
    PAUSED,
    DONE
  }

  private final String name;
  private final Connection connection;
  private final Requests requests;
  private final Results results;
  private final long until;

  private State state = State.WAITING;
  private long claims;
  private String claim = "";

  /** Empty while allocating, and the share to give back while releasing. */
  private String shareId = "";

  private byte[] request = {};
  private long sent;
  private long retryAt;
  private String lastError = "";

  Caller(String name, Connection connection, Requests requests, Results results, long until) {
    this.name = name;
    this.connection = connection;
    this.requests = requests;
    this.results = results;
    this.until = until;
  }

  void start() throws IOException {
    allocateNext(System.nanoTime());
  }

  boolean isDone() {
    return state == State.DONE;
  }

  void onReady(SelectionKey key) throws IOException {
    Answer answer;
    try {
      answer = connection.proceed(key);
    } catch (ProtocolException e) {
      throw Failure.error(claim + ": " + e.getMessage());
    } catch (IOException e) {
      pause(e);
      return;
    }
    if (answer != null) {
      onAnswer(answer, System.nanoTime());
    }
  }

  void onTick(long now) throws IOException {
    if (state != State.DONE && now - sent > PATIENCE.toNanos()) {
      throw Failure.unavailable(
          "a command for " + claim + " had no final answer within a minute" + lastError);
    }
    if (state == State.PAUSED && now - retryAt >= 0) {
      send();
    }
  }

  private void onAnswer(Answer answer, long now) throws IOException {
    int status = answer.status();
    boolean allocating = shareId.isEmpty();
    if (allocating && status == 201 && !answer.field("shareID").isEmpty()) {
      shareId = answer.field("shareID");
      results.allocated(claim, shareId, sent, now);
      begin(requests.release(claim));
    } else if (allocating && status == 409) {
      results.refused(claim, sent, now);
      allocateNext(now);
    } else if (!allocating && status == 200 && answer.field("result").equals("released")) {
      results.released(claim, shareId, sent, now);
      allocateNext(now);
    } else if (status == 429 || (status >= 502 && status <= 504)) {
      pause("HTTP " + status);
    } else {
      throw Failure.error(
          (allocating ? "allocating " : "releasing ") + claim + " got HTTP " + status,
          answer.body());
    }
  }

  private void allocateNext(long now) throws IOException {
    if (now - until >= 0) {
      state = State.DONE;
      connection.close();
      return;
    }
    claims++;
    claim = name + "-" + claims;
    shareId = "";
    begin(requests.allocate(claim));
  }

  private void begin(byte[] next) throws IOException {
    request = next;
    lastError = "";
    sent = System.nanoTime();
    send();
  }

  private void send() throws IOException {
    state = State.WAITING;
    try {
      connection.send(request, this);
    } catch (IOException e) {
      pause(e);
    }
  }

  private void pause(IOException cause) throws IOException {
    pause(Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName()));
  }

  private void pause(String cause) throws IOException {
    connection.close();
    results.failed(cause);
    lastError = "; the last attempt: " + cause;
    state = State.PAUSED;
    retryAt = System.nanoTime() + RETRY_PAUSE.toNanos();
  }
}
