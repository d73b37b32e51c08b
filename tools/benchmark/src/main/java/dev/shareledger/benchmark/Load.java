package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Drives every client from the calling thread, to leave the processors to the server. */
final class Load {
  private static final Duration TICK = Duration.ofMillis(20);
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);
  private static final int HTTP_PORT = 80;

  private final InetSocketAddress address;
  private final Requests requests;
  private final Workload workload;
  private final Terminal terminal;

  private long reportedAt;
  private long reportedAllocations;

  Load(Endpoint endpoint, String cluster, Workload workload, Terminal terminal) {
    URI server = endpoint.server();
    this.address =
        new InetSocketAddress(
            server.getHost(), server.getPort() < 0 ? HTTP_PORT : server.getPort());
    this.requests = new Requests(endpoint, cluster);
    this.workload = workload;
    this.terminal = terminal;
  }

  /** Returns once the time is up and every client has released what it held. */
  Results run() throws IOException {
    long start = System.nanoTime();
    long from = start + workload.warmup().toNanos();
    long until = from + workload.duration().toNanos();
    Results results = new Results(from, until);
    List<Connection> connections = new ArrayList<>();
    try (Selector selector = Selector.open()) {
      List<Caller> callers = new ArrayList<>();
      for (int i = 0; i < workload.clients(); i++) {
        connections.add(new Connection(selector, address));
        callers.add(new Caller("client-" + i, connections.get(i), requests, results, until));
        callers.get(i).start();
      }
      reportedAt = start;
      while (!callers.isEmpty()) {
        serveOneTick(selector);
        long now = System.nanoTime();
        for (Caller caller : callers) {
          caller.onTick(now);
        }
        callers.removeIf(Caller::isDone);
        showProgress(results, start, now);
      }
    } finally {
      for (Connection connection : connections) {
        connection.close();
      }
    }
    return results;
  }

  private static void serveOneTick(Selector selector) throws IOException {
    long start = System.nanoTime();
    while (System.nanoTime() - start < TICK.toNanos()) {
      selector.select(TICK.toMillis());
      for (SelectionKey key : selector.selectedKeys()) {
        ((Caller) key.attachment()).onReady(key);
      }
      selector.selectedKeys().clear();
    }
  }

  private void showProgress(Results results, long start, long now) {
    if (now - reportedAt < PROGRESS_EVERY.toNanos()) {
      return;
    }
    long allocations = results.acknowledged().allocations().count();
    terminal.note(
        (reportedAt - start < workload.warmup().toNanos() ? "warming up, " : "measuring, ")
            + TimeUnit.NANOSECONDS.toSeconds(now - start)
            + " s: "
            + Report.rate(allocations - reportedAllocations, Duration.ofNanos(now - reportedAt))
            + " allocations a second");
    reportedAt = now;
    reportedAllocations = allocations;
  }
}
