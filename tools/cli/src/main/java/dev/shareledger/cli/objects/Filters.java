package dev.shareledger.cli.objects;

import dev.shareledger.cli.audit.ClaimFilter;
import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow a list. Most are for {@code get shares} alone. */
final class Filters {
  private static final Set<State> OF_CLAIMS =
      EnumSet.of(State.ALLOCATED, State.WAITING, State.PENDING, State.RELEASING, State.FAILED);
  private static final Set<State> OF_SHARES = EnumSet.range(State.ALLOCATED, State.RELEASED);

  /** The states that a share or a claim can be in. */
  enum State {
    ALLOCATED,
    ENFORCED,
    FAILED,
    RELEASING,
    UNKNOWN,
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
      description = "Only shares or pods on this node; whose assignments.")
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
      description = "Only shares or claims in one of: ${COMPLETION-CANDIDATES}.")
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
      description = "Only shares in this pool, or pools of this name.")
  @Nullable String pool;

  @Option(
      names = "--pod",
      paramLabel = "[NS/]NAME",
      order = 29,
      description = "Only shares of this pod.")
  @Nullable String pod;

  @Option(
      names = "--actor",
      paramLabel = "WHO",
      order = 30,
      description = "Only shares that this caller allocated.")
  @Nullable String actor;

  @Option(
      names = "--driver",
      paramLabel = "NAME",
      order = 31,
      description = "Only this driver's pools or assignments.")
  @Nullable String driver;

  @Option(
      names = "--rule",
      paramLabel = "NAME",
      order = 32,
      description = "Only evictions by this DeviceTaintRule.")
  @Nullable String rule;

  @Option(
      names = "--phase",
      paramLabel = "PHASE",
      order = 33,
      description = "Only pods in this phase, such as Running.")
  @Nullable String phase;

  /** Refuses the filters that do not apply to this list; null stands for objects that are named. */
  void requireFit(@Nullable Kind listed) {
    requireFor(listed, "--state", state, Kind.SHARE, Kind.CLAIM);
    requireFor(listed, "--node", node, Kind.SHARE, Kind.POD, Kind.ASSIGNMENT);
    requireFor(listed, "--phase", phase, Kind.POD);
    requireFor(listed, "--pool", pool, Kind.SHARE, Kind.POOL);
    requireFor(listed, "--driver", driver, Kind.POOL, Kind.ASSIGNMENT);
    requireFor(listed, "--rule", rule, Kind.EVICTION);
    Json.object(
            "--claim",
            claim,
            "--device",
            device,
            "--at",
            at,
            "--at-position",
            atPosition,
            "--from",
            from,
            "--to",
            to,
            "--pod",
            pod,
            "--actor",
            actor)
        .fields()
        .forEach((flag, value) -> requireFor(listed, flag, value, Kind.SHARE));
    if (state != null && !(listed == Kind.CLAIM ? OF_CLAIMS : OF_SHARES).contains(state)) {
      throw Failure.usage(
          "--state "
              + state
              + " is not a state of "
              + (listed == Kind.CLAIM ? "claims" : "shares"));
    }
    if (listed == Kind.ASSIGNMENT && node == null) {
      throw Failure.usage("assignments are those of one node; give --node");
    }
  }

  private static void requireFor(
      @Nullable Kind listed, String flag, @Nullable Object value, Kind... kinds) {
    if (value != null && Stream.of(kinds).noneMatch(kind -> kind == listed)) {
      throw Failure.usage(
          flag
              + " can apply only to a list of "
              + Stream.of(kinds).map(kind -> kind.plural).collect(Collectors.joining(" or ")));
    }
  }

  Route narrow(Route shares, @Nullable String tenant) {
    return ClaimFilter.of(tenant, claim)
        .withPod(pod)
        .narrow(shares)
        .with("node", node)
        .with("pool", pool)
        .with("device", device)
        .with("actor", actor)
        .with("state", state)
        .with("at", at)
        .with("atPosition", atPosition)
        .with("from", from)
        .with("to", to);
  }
}
