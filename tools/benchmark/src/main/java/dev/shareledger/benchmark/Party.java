package dev.shareledger.benchmark;

import dev.shareledger.cli.shell.Failure;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.Objects;

/**
 * One end of a connection in a load. A request without a final answer is repeated as it was, key
 * and all, and its latency includes every attempt.
 */
abstract class Party {
  private static final Duration RETRY_PAUSE = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private enum State {
    IDLE,
    WAITING,
    PAUSED,
    DONE
  }

  final Results results;
  private final Connection connection;
  private State state = State.IDLE;
  private String subject = "";
  private byte[] request = {};
  private long sent;
  private long retryAt;
  private String lastError = "";

  Party(Connection connection, Results results) {
    this.connection = connection;
    this.results = results;
  }

  /** Sends a request or finishes. If it does neither, it is asked again at the next tick. */
  abstract void onIdle(long now) throws IOException;

  /** Takes an answer that no repeat would change. Unless it sends again, it is then idle. */
  abstract void onAnswer(Answer answer, long sent, long now) throws IOException;

  final boolean isDone() {
    return state == State.DONE;
  }

  final void onReady(SelectionKey key) throws IOException {
    if (state == State.IDLE) {
      // Nothing was asked, so the server has hung up.
      connection.close();
      return;
    }
    Answer answer;
    try {
      answer = connection.proceed(key);
    } catch (ProtocolException e) {
      throw Failure.error(subject + ": " + e.getMessage());
    } catch (IOException e) {
      pause(e);
      return;
    }
    if (answer != null) {
      take(answer, System.nanoTime());
    }
  }

  private void take(Answer answer, long now) throws IOException {
    int status = answer.status();
    if (status == 429 || (status >= 502 && status <= 504)) {
      pause("HTTP " + status);
      return;
    }
    state = State.IDLE;
    onAnswer(answer, sent, now);
    if (state == State.IDLE) {
      onIdle(now);
    }
  }

  final void onTick(long now) throws IOException {
    if (state == State.IDLE) {
      onIdle(now);
    } else if (state != State.DONE && now - sent > PATIENCE.toNanos()) {
      throw Failure.unavailable(
          "a command for " + subject + " had no final answer within a minute" + lastError);
    } else if (state == State.PAUSED && now - retryAt >= 0) {
      send();
    }
  }

  /** {@code about} is the claim or node that errors name. */
  final void begin(String about, byte[] next) throws IOException {
    subject = about;
    request = next;
    lastError = "";
    sent = System.nanoTime();
    send();
  }

  final void finish() throws IOException {
    state = State.DONE;
    connection.close();
  }

  final Failure surprise(String doing, Answer answer) {
    return Failure.error(doing + " " + subject + " got HTTP " + answer.status(), answer.body());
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
