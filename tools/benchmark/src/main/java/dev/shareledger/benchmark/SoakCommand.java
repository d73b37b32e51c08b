package dev.shareledger.benchmark;

import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Keeps one server under a steady load, and looks at its memory and latency from time to time. */
@Command(
    name = "soak",
    description = "Keep a steady load up for long, and show whether memory or latency grows.")
final class SoakCommand extends Measurement {
  private static final int LAPS = 12;
  private static final int NODES = 100;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "In all, as twelve laps (default: 1h).")
  Duration duration = Duration.ofHours(1);

  @Option(
      names = "--warmup",
      paramLabel = "TIME",
      converter = Durations.class,
      description = "Load before the first lap (default: 2m).")
  Duration warmup = Duration.ofMinutes(2);

  @Option(
      names = "--rate",
      paramLabel = "N",
      description = "Allocations a second, each with its release (default: 1000).")
  int rate = 1_000;

  @Option(names = "--temp", paramLabel = "DIR", description = "Where to make the temporary folder.")
  Path temp = Path.of(System.getProperty("java.io.tmpdir"));

  SoakCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    requireCount("--rate", rate, 1, 100_000);
    Bench.requireWarmup(warmup);
    if (duration.toSeconds() < LAPS || duration.compareTo(Duration.ofDays(1)) > 0) {
      throw Failure.usage("--duration must be from 12s to 24h, not " + duration.toMillis() + "ms");
    }
    List<Soak.Lap> laps = new ArrayList<>();
    try (OwnServer server = new OwnServer(terminal, OwnServer.ONE_GIB)) {
      Heat heat = Heat.on(server.start(temp), terminal, 1, NODES);
      heat.watched(rate, warmup.plusMillis(1));
      while (laps.size() < LAPS) {
        Heat.Watched lap = heat.watched(rate, duration.dividedBy(LAPS));
        laps.add(Soak.Lap.of(lap, Footprint.of(server.pid()), server.databaseBytes()));
        terminal.note(
            "Lap " + laps.size() + " of " + LAPS + ": " + laps.get(laps.size() - 1).json());
      }
    }
    Soak soak = new Soak(laps);
    return report(soak.json(), soak.table(), soak.faults());
  }
}
