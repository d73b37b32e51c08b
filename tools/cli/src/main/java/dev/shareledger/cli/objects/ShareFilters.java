package dev.shareledger.cli.objects;

import dev.shareledger.cli.audit.ClaimFilter;
import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.http.Route;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow {@code get shares}. */
final class ShareFilters {
  /** The states that a share can be in. */
  enum State {
    ALLOCATED,
    RELEASED;

    @Override
    public String toString() {
      return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--claim",
      paramLabel = "[NS/]NAME",
      order = 20,
      description = "Only shares of this claim.")
  @Nullable String claim;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      order = 21,
      description = "Only shares on this node.")
  @Nullable String node;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      order = 22,
      description = "Only shares of this device, by name or UUID.")
  @Nullable String device;

  @Option(
      names = "--state",
      paramLabel = "STATE",
      order = 23,
      description = "Only shares in one of: ${COMPLETION-CANDIDATES}.")
  @Nullable State state;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      order = 24,
      converter = Moments.class,
      description = "Only shares held then: " + Moments.HELP)
  @Nullable Instant at;

  boolean areGiven() {
    return claim != null || node != null || device != null || state != null || at != null;
  }

  Route narrow(Route shares, @Nullable String tenant) {
    ClaimFilter holder = ClaimFilter.of(tenant, claim);
    return shares
        .with("tenant", holder.tenant())
        .with("claim", holder.claim())
        .with("node", node)
        .with("device", device)
        .with("state", state)
        .with("at", at);
  }
}
