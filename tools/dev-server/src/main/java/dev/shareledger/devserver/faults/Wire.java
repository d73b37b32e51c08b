package dev.shareledger.devserver.faults;

import dev.shareledger.web.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** The way from one service to PostgreSQL, which can be cut or made to carry nothing. */
final class Wire implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("wire"));
  private final int target;
  private boolean stalled;

  Wire(int target) throws IOException {
    this.target = target;
    threads.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** What was sent meanwhile arrives afterwards, as over a network that has healed. */
  synchronized void stall(boolean on) {
    stalled = on;
    notifyAll();
  }

  void cut() {
    sockets.forEach(this::hangUp);
  }

  private void accept() {
    while (!listener.isClosed()) {
      Socket near = null;
      try {
        near = listener.accept();
        Socket from = near;
        Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
        threads.execute(() -> carry(from, far));
        threads.execute(() -> carry(far, from));
      } catch (IOException | RejectedExecutionException e) {
        Optional.ofNullable(near).ifPresent(this::hangUp);
      }
    }
  }

  private void carry(Socket from, Socket to) {
    sockets.add(from);
    try {
      from.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 16];
      for (int count = from.getInputStream().read(buffer);
          count >= 0;
          count = from.getInputStream().read(buffer)) {
        awaitHealed();
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException e) {
      hangUp(from);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      hangUp(from);
      hangUp(to);
    }
  }

  private synchronized void awaitHealed() throws InterruptedException {
    while (stalled) {
      wait();
    }
  }

  private void hangUp(Socket socket) {
    sockets.remove(socket);
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
    threads.shutdownNow();
  }
}
