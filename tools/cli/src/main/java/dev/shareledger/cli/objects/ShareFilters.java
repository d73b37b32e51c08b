package dev.shareledger.cli.objects;

import dev.shareledger.cli.audit.ClaimFilter;
import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Failure;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow {@code get shares}; {@code --state} narrows {@code get claims} too. */
final class ShareFilters {
  /** The states that a share or a claim can be in. */
  enum State {
    ALLOCATED,
    RELEASED,
    WAITING,
    PENDING;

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
      description =
          "Only shares that are Allocated or Released, or claims that are Allocated, Waiting or Pending.")
  @Nullable State state;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      order = 24,
      converter = Moments.class,
      description = "Only shares held then: " + Moments.HELP)
  @Nullable Instant at;

  @Option(
      names = "--at-position",
      paramLabel = "N",
      order = 25,
      description = "Only shares held just after this event.")
  @Nullable Long atPosition;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      order = 26,
      converter = Moments.class,
      description = "Only shares held at some time since then.")
  @Nullable Instant from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      order = 27,
      converter = Moments.class,
      description = "Only shares held at some time until then.")
  @Nullable Instant to;

  @Option(
      names = "--pool",
      paramLabel = "NAME",
      order = 28,
      description = "Only shares in this pool.")
  @Nullable String pool;

  @Option(
      names = "--pod",
      paramLabel = "NAME",
      order = 29,
      description = "Only shares of this pod.")
  @Nullable String pod;

  @Option(
      names = "--actor",
      paramLabel = "WHO",
      order = 30,
      description = "Only shares that this caller allocated.")
  @Nullable String actor;

  /** Refuses the filters that do not apply to this list; null stands for objects that are named. */
  void requireFit(@Nullable Kind listed) {
    Route none = new Route("", "");
    if (listed != Kind.SHARE
        && !narrow(none, null).equals(none.with("state", listed == Kind.CLAIM ? state : null))) {
      throw Failure.usage(
          "filters such as --claim, --node and --at apply only to a list of shares",
          "--state also applies to a list of claims.");
    }
    if (listed == Kind.CLAIM
        ? state == State.RELEASED
        : state == State.WAITING || state == State.PENDING) {
      throw Failure.usage(
          "--state "
              + state
              + " is not a state of "
              + (listed == Kind.CLAIM ? "claims" : "shares"));
    }
  }

  Route narrow(Route shares, @Nullable String tenant) {
    ClaimFilter holder = ClaimFilter.of(tenant, claim);
    return shares
        .with("tenant", holder.tenant())
        .with("claim", holder.claim())
        .with("node", node)
        .with("pool", pool)
        .with("device", device)
        .with("pod", pod)
        .with("actor", actor)
        .with("state", state)
        .with("at", at)
        .with("atPosition", atPosition)
        .with("from", from)
        .with("to", to);
  }
}
