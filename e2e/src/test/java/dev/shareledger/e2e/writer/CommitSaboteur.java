package dev.shareledger.e2e.writer;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;

/** A TCP proxy before PostgreSQL that spoils commits of events, and passes all else on. */
final class CommitSaboteur implements AutoCloseable {
  /** In each case the writer loses its connection without an answer. */
  enum Fault {
    /** The server never sees the commit. */
    LOST,
    /** The server commits. */
    UNCONFIRMED,
    /** The server gets the commit only at {@link #deliverLate}. */
    LATE
  }

  private record Held(Socket server, byte[] request) {}

  private static final String APPEND = "insert into ledger.events";
  // The protocol's Sync message, which ends a statement.
  private static final String SYNC = "S\0\0\0\4";

  private final URI database;
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicReference<Fault> next = new AtomicReference<>();
  private final Queue<Held> held = new ConcurrentLinkedQueue<>();

  CommitSaboteur(String url) throws IOException {
    database = URI.create(url.substring("jdbc:".length()));
    threads.submit(this::accept);
  }

  /** Has the driver send each statement's text in the clear, so that a commit can be recognised. */
  String url() {
    return "jdbc:postgresql://127.0.0.1:"
        + listener.getLocalPort()
        + database.getPath()
        + "?sslmode=disable&prepareThreshold=0";
  }

  void spoilNextCommit(Fault fault) {
    next.set(fault);
  }

  /** Returns whether a fault was still waiting for its commit. */
  boolean disarm() {
    return next.getAndSet(null) != null;
  }

  /** Returns once the server has dealt with every commit that was held back. */
  void deliverLate() throws IOException {
    for (Held late = held.poll(); late != null; late = held.poll()) {
      deliver(late);
    }
  }

  private static void deliver(Held commit) throws IOException {
    commit.server().getOutputStream().write(commit.request());
    commit.server().shutdownOutput();
    // The answers are read by the connection's own thread, which closes the socket at their end.
    eventually(() -> assertThat(commit.server().isClosed()).isTrue());
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = listener.accept();
      Socket server = new Socket(database.getHost(), database.getPort());
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      AtomicBoolean muted = new AtomicBoolean();
      threads.submit(() -> passRequests(client, server, muted));
      threads.submit(() -> passAnswers(server, client, muted));
    }
  }

  private Void passRequests(Socket client, Socket server, AtomicBoolean muted) throws IOException {
    try (client) {
      for (String bytes = read(client); !bytes.isEmpty(); bytes = read(client)) {
        Fault fault = bytes.contains(APPEND) ? next.getAndSet(null) : null;
        if (fault == null) {
          server.getOutputStream().write(bytes.getBytes(ISO_8859_1));
          continue;
        }
        StringBuilder request = new StringBuilder(bytes);
        while (!request.toString().endsWith(SYNC)) {
          request.append(read(client));
        }
        muted.set(true);
        Held commit = new Held(server, request.toString().getBytes(ISO_8859_1));
        switch (fault) {
          case UNCONFIRMED -> deliver(commit);
          case LATE -> held.add(commit);
          default -> server.close();
        }
        return null;
      }
      server.close();
      return null;
    }
  }

  private static Void passAnswers(Socket server, Socket client, AtomicBoolean muted)
      throws IOException {
    try (server;
        client) {
      for (String bytes = read(server); !bytes.isEmpty(); bytes = read(server)) {
        if (!muted.get()) {
          client.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        }
      }
      return null;
    }
  }

  /** Some bytes, one to a character; none at the stream's end. */
  private static String read(Socket socket) throws IOException {
    byte[] buffer = new byte[16_384];
    return new String(buffer, 0, Math.max(0, socket.getInputStream().read(buffer)), ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
