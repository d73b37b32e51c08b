package dev.shareledger.cli.reports;

import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.http.Route;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose some devices, and a moment to see them at. */
public final class MomentOptions {
  @Option(names = "--node", paramLabel = "NAME", order = 20, description = "Only this node.")
  @Nullable String node;

  @Option(names = "--pool", paramLabel = "NAME", order = 21, description = "Only this pool.")
  @Nullable String pool;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      order = 22,
      description = "Only this device, by name or UUID.")
  @Nullable String device;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      order = 23,
      converter = Moments.class,
      description = "As it was at " + Moments.HELP)
  @Nullable Instant at;

  @Option(
      names = "--at-position",
      paramLabel = "N",
      order = 24,
      description = "As it was after this event.")
  @Nullable Long atPosition;

  public Route narrow(Route route) {
    return route
        .with("node", node)
        .with("pool", pool)
        .with("device", device)
        .with("at", at)
        .with("atPosition", atPosition);
  }
}
