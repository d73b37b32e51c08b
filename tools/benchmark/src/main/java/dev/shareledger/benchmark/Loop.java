package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongConsumer;

/** Drives every party from the calling thread, to leave the processors to the server. */
final class Loop implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(20);
  private static final int HTTP_PORT = 80;

  private final InetSocketAddress address;
  private final Selector selector;
  private final List<Connection> connections = new ArrayList<>();
  private final List<Party> parties = new ArrayList<>();

  Loop(Endpoint endpoint) throws IOException {
    URI server = endpoint.server();
    address =
        new InetSocketAddress(
            server.getHost(), server.getPort() < 0 ? HTTP_PORT : server.getPort());
    selector = Selector.open();
  }

  /** Adds so many parties, each made from its number and a connection of its own. */
  void add(int count, BiFunction<Integer, Connection, Party> party) {
    for (int i = 0; i < count; i++) {
      Connection connection = new Connection(selector, address);
      connections.add(connection);
      parties.add(party.apply(i, connection));
    }
  }

  /** Returns once every party is done. */
  void run(LongConsumer onTick) throws IOException {
    while (true) {
      long now = System.nanoTime();
      for (Party party : parties) {
        party.onTick(now);
      }
      parties.removeIf(Party::isDone);
      onTick.accept(now);
      if (parties.isEmpty()) {
        return;
      }
      serveOneTick();
    }
  }

  private void serveOneTick() throws IOException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < TICK.toNanos()) {
      selector.select(TICK.toMillis());
      for (SelectionKey key : selector.selectedKeys()) {
        ((Party) key.attachment()).onReady(key);
      }
      selector.selectedKeys().clear();
    }
  }

  @Override
  public void close() throws IOException {
    try (selector) {
      for (Connection connection : connections) {
        connection.close();
      }
    }
  }
}
