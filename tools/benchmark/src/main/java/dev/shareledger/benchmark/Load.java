package dev.shareledger.benchmark;

import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Clients that allocate and release, through a warm-up and then the measured time. */
final class Load {
  private static final Duration PROGRESS_EVERY = Duration.ofSeconds(5);

  private final Endpoint endpoint;
  private final Caller.Habit habit;
  private final Workload workload;
  private final Terminal terminal;

  private long reportedAt;
  private long reportedAllocations;

  Load(Endpoint endpoint, String cluster, Workload workload, Terminal terminal) {
    this(endpoint, Caller.Habit.plain(new Requests(endpoint, cluster)), workload, terminal);
  }

  Load(Endpoint endpoint, Caller.Habit habit, Workload workload, Terminal terminal) {
    this.endpoint = endpoint;
    this.habit = habit;
    this.workload = workload;
    this.terminal = terminal;
  }

  /** Returns once the time is up and every client has released what it held. */
  Results run() throws IOException {
    long start = System.nanoTime();
    long from = start + workload.warmup().toNanos();
    long until = from + workload.duration().toNanos();
    Results results = new Results(from, until);
    reportedAt = start;
    try (Loop loop = new Loop(endpoint)) {
      loop.add(
          workload.clients(),
          (i, connection) -> new Caller("client-" + i, connection, habit, results));
      loop.run(now -> showProgress(results, start, now));
    }
    return results;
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
