package dev.shareledger.ledger.verify;

import static dev.shareledger.domain.inventory.Kind.DEVICE_CLASS;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.Ending;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.format.Standing;
import dev.shareledger.ledger.verify.Fault.Kind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies an export's events as the writer does, and keeps the state at one moment and the shares
 * that were held in a window ending there. It reads on to the end, to learn when those were
 * released. The shares of a moment are shown as they stood then, and those of a longer window as
 * they last stood.
 */
public final class Replay {
  /** A device, and what the live shares took from it. */
  public record DeviceState(Supply.Offered offered, DeviceUsage usage) {}

  /**
   * The cluster at the window's end.
   *
   * @param last the newest event by then; null if there was none
   * @param hasReserves whether a class keeps something of its devices back
   */
  public record State(
      @Nullable Envelope last,
      List<DeviceState> devices,
      List<Freeze> freezes,
      List<PendingClaim> pending,
      boolean hasReserves) {}

  /**
   * What a replay has shown.
   *
   * @param state null if a fault kept the replay from reaching the window's end
   * @param holdings in the order of their grants
   * @param last the newest event that was applied
   * @param fault the first event that is damaged or will not replay
   */
  public record Result(
      @Nullable State state,
      List<Holding> holdings,
      @Nullable Envelope last,
      @Nullable Fault fault) {}

  /** A ShareID may be adopted again once it is released. */
  private record Grant(String id, long position) {}

  private final Chain chain = new Chain();
  private final ClusterState cluster = new ClusterState();
  private final Supply supply = new Supply();
  private final Map<Grant, Holding> holdings = new LinkedHashMap<>();
  private final Map<String, Grant> unreleased = new HashMap<>();
  private final Moment from;
  private final Moment to;
  private final Predicate<Holding> wanted;
  private @Nullable Envelope last;
  private @Nullable State state;
  private @Nullable Fault stop;

  public Replay(Moment from, Moment to, Predicate<Holding> wanted) {
    this.from = from;
    this.to = to;
    this.wanted = wanted;
  }

  public void add(Line line) {
    chain.add(line);
    RecordedEvent event = line.event();
    if (stop != null || !chain.isUnbroken()) {
      return;
    }
    if (event == null) {
      stop =
          Fault.at(
              Kind.UNREADABLE, chain.size() - 1, "This release cannot read it: " + line.problem());
      return;
    }
    Stamp stamp = event.envelope().stamp();
    if (to.isBefore(stamp)) {
      keepState();
    }
    try {
      cluster.apply(event.event(), stamp);
    } catch (RuntimeException e) {
      stop =
          Fault.at(
              Kind.WILL_NOT_REPLAY,
              stamp.position(),
              describe(event) + " does not follow from the events before it: " + e.getMessage());
      return;
    }
    supply.apply(event.event());
    follow(event);
    last = event.envelope();
    if (stamp.position() == to.position()) {
      keepState();
    }
  }

  private static String describe(RecordedEvent recorded) {
    String subject = recorded.event().subject();
    return "The "
        + EventTypes.shortName(EventTypes.of(recorded.event()))
        + (subject == null ? "" : " of " + subject)
        + " by "
        + recorded.envelope().attribution().actor()
        + " at "
        + recorded.envelope().stamp().time();
  }

  private void follow(RecordedEvent recorded) {
    Stamp stamp = recorded.envelope().stamp();
    Attribution who = recorded.envelope().attribution();
    if (recorded.event() instanceof ShareAllocated grant && state == null) {
      for (Share share : grant.shares()) {
        Holding holding =
            new Holding(
                share, grant, who, stamp, Standing.FRESH, null, null, recorded.envelope().kube());
        if (wanted.test(holding)) {
          Grant key = new Grant(share.id(), stamp.position());
          holdings.put(key, holding);
          unreleased.put(share.id(), key);
        }
      }
    } else if (recorded.event() instanceof ShareReleased released) {
      for (ShareReleased.Freed freed : released.shares()) {
        Grant key = unreleased.remove(freed.id());
        if (key != null) {
          step(key, Holding::freed);
          holdings.computeIfPresent(
              key,
              (unused, held) ->
                  from.isBefore(stamp) ? held.endedAt(stamp, Ending.of(released, who)) : null);
        }
      }
    } else if (recorded.event() instanceof ShareChanged changed) {
      changed
          .shares()
          .forEach(
              change -> step(new Grant(change.id(), changed.grant()), held -> held.after(change)));
    } else if (recorded.event() instanceof AllocationEnded ended) {
      ended
          .shares()
          .forEach(
              share ->
                  step(
                      new Grant(share.id(), ended.grant()),
                      held -> held.after(Ending.of(ended, who))));
    }
  }

  private void step(Grant key, UnaryOperator<Holding> change) {
    if (state == null || !from.equals(to)) {
      holdings.computeIfPresent(key, (unused, held) -> change.apply(held));
    }
  }

  private void keepState() {
    if (state == null) {
      state =
          new State(
              last,
              supply.all().stream().map(this::stateOf).toList(),
              cluster.freezes().all(),
              cluster.pending().all(),
              cluster.inventory().all(DEVICE_CLASS).stream()
                  .anyMatch(
                      stored ->
                          stored.object() instanceof DeviceClass each
                              && !each.reserve().isEmpty()));
    }
  }

  private DeviceState stateOf(Supply.Offered offered) {
    ResourceSlice slice = offered.slice();
    return new DeviceState(
        offered,
        cluster
            .claims()
            .usageOf(new DeviceId(slice.driver(), slice.pool().name(), offered.device().name())));
  }

  /** Call it once, after the last event. */
  public Result result() {
    // An event that was altered may fail to replay too, but the alteration is the cause.
    Fault fault =
        Stream.concat(chain.damage(null).faults().stream(), Stream.ofNullable(stop))
            .min(Comparator.comparingLong(Fault::position))
            .orElse(null);
    if (fault == null) {
      keepState();
    }
    State reached = state;
    if (fault != null
        && reached != null
        && reached.last() != null
        && fault.position() <= reached.last().stamp().position()) {
      reached = null;
    }
    return new Result(reached, List.copyOf(holdings.values()), last, fault);
  }
}
