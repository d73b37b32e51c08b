package dev.shareledger.cli.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The switches that make simulated drivers slow or wrong. */
final class ConductOptions {
  @Option(
      names = "--delay",
      paramLabel = "TIME",
      order = 20,
      converter = Durations.class,
      description = "Take this long to set up, resize or remove a share.")
  Duration delay = Duration.ZERO;

  @Option(
      names = "--fail",
      paramLabel = "HOW",
      order = 21,
      description = "One of: ${COMPLETION-CANDIDATES}.")
  Conduct.@Nullable Mode failure;

  @Option(
      names = "--fail-rate",
      paramLabel = "PART",
      order = 22,
      description = "The part of the attempts that --fail, from 0 to 1 (default: 1).")
  @Nullable Double rate;

  @Option(
      names = "--seed",
      paramLabel = "N",
      order = 23,
      description = "Picks those attempts (default: 0).")
  @Nullable Long seed;

  @Option(
      names = "--wrong-limits",
      order = 24,
      description = "Report twice the limits that were granted.")
  boolean wrongLimits;

  @Option(
      names = "--unused",
      order = 25,
      description = "Never report that a workload has used a share.")
  boolean unused;

  Conduct conduct() {
    if (rate != null && !(rate >= 0 && rate <= 1)) {
      throw Failure.usage("--fail-rate must be from 0 to 1, not " + rate);
    }
    if (rate != null && failure == null) {
      throw Failure.usage("--fail-rate " + rate + " needs --fail");
    }
    if (seed != null && rate == null) {
      throw Failure.usage("--seed " + seed + " needs --fail-rate");
    }
    return new Conduct(
        delay,
        failure,
        requireNonNullElse(rate, 1.0),
        requireNonNullElse(seed, 0L),
        wrongLimits,
        unused);
  }
}
