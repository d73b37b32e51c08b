package dev.shareledger.mirror.watch;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.http.AsyncBody;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A response that asks for more only once it has been read, so that TCP holds back the rest. */
final class PacedBody extends InputStream {
  private final Duration silence;

  /** Each answers one request for more. Empty marks the end. */
  private final BlockingQueue<Optional<List<ByteBuffer>>> arrived = new LinkedBlockingQueue<>();

  private final Deque<ByteBuffer> unread = new ArrayDeque<>();
  private @Nullable AsyncBody source;
  private volatile @Nullable Throwable failure;
  private boolean ended;

  PacedBody(Duration silence) {
    this.silence = silence;
  }

  void offer(List<ByteBuffer> buffers) {
    arrived.add(Optional.of(buffers));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The reader is told how it ends.
  void attach(AsyncBody body) {
    source = body;
    body.done()
        .whenComplete(
            (unused, thrown) -> {
              failure = thrown;
              arrived.add(Optional.empty());
            });
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (unread.isEmpty() && !ended) {
      awaitMore();
    }
    ByteBuffer first = unread.peek();
    if (first == null) {
      Throwable thrown = failure;
      if (thrown != null) {
        throw new IOException(KubeApi.reason(thrown), thrown);
      }
      return -1;
    }
    int count = Math.min(length, first.remaining());
    first.get(into, offset, count);
    if (!first.hasRemaining()) {
      unread.remove();
    }
    return count;
  }

  private void awaitMore() throws IOException {
    if (arrived.isEmpty()) {
      requireNonNull(source).consume();
    }
    Optional<List<ByteBuffer>> next;
    try {
      next = arrived.poll(silence.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("stopped");
    }
    if (next == null) {
      throw new SocketTimeoutException("silent for " + silence.toSeconds() + " s");
    }
    ended = next.isEmpty();
    next.orElse(List.of()).stream().filter(ByteBuffer::hasRemaining).forEach(unread::add);
  }

  @Override
  public void close() {
    if (source != null && !ended) {
      source.cancel();
    }
  }
}
