package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Route;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow events and shares alike. */
final class HistoryFilters {
  @Option(names = "--share", paramLabel = "ID", description = "Only this share.")
  @Nullable String share;

  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "Only this tenant.")
  @Nullable String tenant;

  @Option(names = "--claim", paramLabel = "[NS/]NAME", description = "Only this claim.")
  @Nullable String claim;

  @Option(names = "--pod", paramLabel = "[NS/]NAME", description = "Only this pod.")
  @Nullable String pod;

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node.")
  @Nullable String node;

  @Option(names = "--pool", paramLabel = "NAME", description = "Only this pool.")
  @Nullable String pool;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Only this device, by name or UUID.")
  @Nullable String device;

  @Option(names = "--actor", paramLabel = "WHO", description = "Only what this caller did.")
  @Nullable String actor;

  /** Checks the flags at once, before any request. */
  UnaryOperator<Route> narrowing() {
    ClaimFilter holder = ClaimFilter.of(tenant, claim).withPod(pod);
    return route ->
        holder
            .narrow(route.with("shareId", ClaimFilter.shareId(share)))
            .with("node", node)
            .with("pool", pool)
            .with("device", device)
            .with("actor", actor);
  }
}
