package dev.shareledger.cli.http;

import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that bounds a verb's waits, and the polling that they share. */
public final class WaitOptions {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  // A look at a waiting claim costs the cluster's writer a search.
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      order = 39,
      converter = Durations.class,
      description = "Stop waiting after this long, with exit code 3. Nothing is undone.")
  @Nullable Duration timeout;

  private final long start = System.nanoTime();

  /** Refuses what contradicts waiting, or needs it, before anything is sent. */
  public void check(boolean waits, CommandOptions command) {
    if (waits && command.isDryRun()) {
      throw Failure.usage("a dry run keeps no claim or change to --wait for");
    }
    if (!waits && timeout != null) {
      throw Failure.usage("--timeout needs --wait");
    }
  }

  /** Looks until it finds something. {@code awaited} ends the sentence "timed out waiting for". */
  public <T> T until(String awaited, Supplier<Optional<T>> look) {
    for (Duration pause = FIRST_PAUSE;
        ;
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE))) {
      Optional<T> found = look.get();
      if (found.isPresent()) {
        return found.get();
      }
      Duration left = timeout == null ? pause : timeout.minusNanos(System.nanoTime() - start);
      if (left.isNegative()) {
        throw Failure.refused("timed out waiting for " + awaited);
      }
      Client.sleep(Collections.min(List.of(pause, left.plusMillis(1))));
    }
  }
}
