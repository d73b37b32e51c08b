package dev.shareledger.cli.simulate;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.volume.Attachment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The switches that make simulated drivers slow or wrong. */
final class ConductOptions {
  @Option(
      names = "--delay",
      paramLabel = "TIME",
      order = 20,
      converter = Durations.class,
      description = "Take this long to set up, resize or remove a share or pod.")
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

  @Option(
      names = "--working-set",
      paramLabel = "BYTES",
      order = 26,
      description = "Report this for each container, such as 700Mi.")
  @Nullable String workingSet;

  @Option(
      names = "--wrong-values",
      order = 27,
      description = "Set twice the values that a pod's resize asks for.")
  boolean wrongValues;

  @Option(
      names = "--oom-after-resize",
      order = 28,
      description = "OOM-kill each pod once, after its first resize.")
  boolean oomAfterResize;

  @Option(names = "--never-ready", order = 29, description = "Never report a container as ready.")
  boolean neverReady;

  @Option(
      names = "--volume-limit",
      paramLabel = "DRIVER=N",
      order = 29,
      description = "Report this limit for a storage driver, whenever it is due.")
  Map<String, Long> volumeLimits = new LinkedHashMap<>();

  @Option(
      names = "--driver-version",
      paramLabel = "VERSION",
      order = 29,
      description = "That of those reports (default: 1.0.0).")
  String driverVersion = StorageConduct.QUIET.version();

  @Option(
      names = "--volume-slots",
      paramLabel = "N",
      order = 29,
      description = "Fail attaches beyond so many for capacity, and then report that.")
  @Nullable Long volumeSlots;

  @Option(
      names = "--fail-attach",
      paramLabel = "CLASS",
      order = 29,
      description = "Fail every attach, for one of: ${COMPLETION-CANDIDATES}.")
  Attachment.@Nullable Failure attachFailure;

  private static boolean isAmount(String text) {
    try {
      return Quantity.parse(text).signum() >= 0;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  Conduct conduct() {
    if (workingSet != null && !isAmount(workingSet)) {
      throw Failure.usage(
          "--working-set takes an amount such as 700Mi, not \"" + workingSet + "\"");
    }
    if (rate != null && !(rate >= 0 && rate <= 1)) {
      throw Failure.usage("--fail-rate must be from 0 to 1, not " + rate);
    }
    if (rate != null && failure == null) {
      throw Failure.usage("--fail-rate " + rate + " needs --fail");
    }
    if (seed != null && rate == null) {
      throw Failure.usage("--seed " + seed + " needs --fail-rate");
    }
    if (Stream.concat(volumeLimits.values().stream(), Stream.ofNullable(volumeSlots))
        .anyMatch(count -> count < 0)) {
      throw Failure.usage("--volume-limit and --volume-slots must not be negative");
    }
    return new Conduct(
        delay,
        failure,
        requireNonNullElse(rate, 1.0),
        requireNonNullElse(seed, 0L),
        wrongLimits,
        unused,
        new PodConduct(workingSet, wrongValues, oomAfterResize, neverReady),
        new StorageConduct(volumeLimits, driverVersion, volumeSlots, attachFailure));
  }
}
