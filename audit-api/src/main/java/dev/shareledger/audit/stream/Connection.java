package dev.shareledger.audit.stream;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A response that is written without ever waiting. It takes a message only once the last has left,
 * so a client that does not read costs one message of memory, and no thread.
 */
final class Connection implements AsyncListener, WriteListener {
  private final AsyncContext context;
  private final ServletOutputStream out;
  private final Runnable onWritable;
  // Keeps Tomcat from giving the response to another request in the middle of a write.
  private final ReentrantLock writing = new ReentrantLock();
  private volatile boolean started;
  private volatile boolean closed;

  Connection(HttpServletRequest request, Runnable onWritable) throws IOException {
    this.onWritable = onWritable;
    context = request.startAsync();
    context.setTimeout(0);
    out = context.getResponse().getOutputStream();
  }

  void open() {
    context.addListener(this);
    out.setWriteListener(this);
  }

  boolean isClosed() {
    return closed;
  }

  /** False if the client has not yet taken what came before, or has gone. */
  boolean offer(byte[] message) {
    return whenReady(() -> out.write(message));
  }

  /** False as for {@link #offer}. */
  boolean flush() {
    return whenReady(out::flush);
  }

  private interface Write {
    void run() throws IOException;
  }

  private boolean whenReady(Write write) {
    writing.lock();
    try {
      if (!started || closed || !out.isReady()) {
        return false;
      }
      write.run();
      return true;
    } catch (IOException e) {
      // Tomcat goes on to call onError.
      closed = true;
      return false;
    } finally {
      writing.unlock();
    }
  }

  /** Ends the response, unless Tomcat has. */
  void close() {
    if (!closed) {
      closed = true;
      complete();
    }
  }

  private void complete() {
    try {
      context.complete();
    } catch (IllegalStateException alreadyEnded) {
      closed = true;
    }
  }

  @Override
  public void onWritePossible() {
    started = true;
    onWritable.run();
  }

  @Override
  public void onError(Throwable error) {
    stopWriting();
    complete();
  }

  @Override
  public void onError(AsyncEvent event) {
    onError(event.getThrowable());
  }

  @Override
  public void onTimeout(AsyncEvent event) {
    close();
  }

  @Override
  public void onComplete(AsyncEvent event) {
    stopWriting();
  }

  @Override
  public void onStartAsync(AsyncEvent event) {}

  /** Not for ever: Tomcat holds locks of its own here, which the write may want. */
  private void stopWriting() {
    closed = true;
    try {
      if (writing.tryLock(1, TimeUnit.SECONDS)) {
        writing.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
