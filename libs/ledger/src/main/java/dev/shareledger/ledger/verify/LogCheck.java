package dev.shareledger.ledger.verify;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.verify.Fault.Kind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a stream of events against checkpoints whose signatures the caller has checked. Its memory
 * follows what is held and offered, not the length of the log.
 */
public final class LogCheck {
  private final Chain chain = new Chain();
  private final GrantCheck grants = new GrantCheck();
  private final Origins origins = new Origins();
  private final Queue<Checkpoint> ahead =
      new PriorityQueue<>(Comparator.comparingLong(Checkpoint::size));
  private final List<Checkpoint> contradicted = new ArrayList<>();
  private Checkpoint target;
  private boolean reached;
  private long provedSize;
  private long provedBeforeFirst;
  private long earlierMatched;
  private @Nullable Fault unreadable;

  /**
   * The events must be exactly those of the target. The earlier checkpoints narrow a fault down.
   */
  public LogCheck(Checkpoint target, Collection<Checkpoint> earlier) {
    this.target = target;
    ahead.addAll(earlier);
    aimAt(target);
  }

  /** Goes on to a checkpoint that is no smaller than the events so far. */
  public void aimAt(Checkpoint next) {
    target = next;
    reached = false;
    chain.cutAt(next.size());
    compare();
  }

  /** How many events have been added. */
  public long size() {
    return chain.size();
  }

  /** Whether each event so far is at its position and names the one before. */
  public boolean isUnbroken() {
    return chain.isUnbroken();
  }

  public void add(Line line) {
    chain.add(line);
    Gist gist = line.gist();
    if (chain.size() <= target.size() && gist != null) {
      origins.add(gist, line.event());
      if (chain.isUnbroken() && unreadable == null) {
        grants.add(gist, line.event());
      }
    } else if (chain.size() <= target.size() && unreadable == null) {
      unreadable =
          Fault.at(
              Kind.UNREADABLE,
              chain.size() - 1,
              "It is as it was signed, but capacity cannot be checked from here on: "
                  + line.problem());
    }
    compare();
  }

  private void compare() {
    if (!chain.isUnbroken() || chain.size() > target.size()) {
      return;
    }
    while (!ahead.isEmpty() && ahead.peek().size() == chain.size()) {
      Checkpoint earlier = ahead.remove();
      if (earlier.root().equals(chain.root())) {
        provedSize = earlier.size();
        earlierMatched++;
      } else {
        provedBeforeFirst = contradicted.isEmpty() ? provedSize : provedBeforeFirst;
        contradicted.add(earlier);
      }
    }
    reached = chain.size() == target.size() && target.root().equals(chain.root());
  }

  /** Call it after the last event. Only a sound log can be taken further afterwards. */
  public Verdict verdict() {
    List<Fault> faults = new ArrayList<>();
    boolean complete = true;
    if (reached) {
      faults.addAll(faultsOfSignedEvents());
    } else if (origins.current() != null
        && !origins.has(target.origin())
        && chain.isUnbroken()
        && chain.size() > 1) {
      faults.add(
          Fault.of(
              Kind.WRONG_ORIGIN,
              "The events are from "
                  + origins.current()
                  + ", but the checkpoint is for "
                  + target.origin()
                  + "."));
    } else {
      Chain.Damage damage = chain.damage(target);
      complete = damage.complete();
      faults.addAll(damage.faults());
      if (!complete) {
        rewriting(damage.faults()).ifPresent(faults::add);
      }
    }
    faults.sort(Comparator.comparingLong(Fault::position));
    if (faults.isEmpty()) {
      provedSize = target.size();
    }
    return new Verdict(
        chain.size(),
        List.copyOf(faults),
        complete,
        reached && unreadable == null ? grants.result() : null,
        reached ? origins.changes() : List.of(),
        earlierMatched,
        reached ? unmatched().filter(origins::supersedes).toList() : List.of());
  }

  private Stream<Checkpoint> unmatched() {
    return Stream.concat(
        contradicted.stream(), ahead.stream().sorted(Comparator.comparingLong(Checkpoint::size)));
  }

  /** What can be wrong although the events are those that the target signs. */
  private List<Fault> faultsOfSignedEvents() {
    List<Fault> faults = new ArrayList<>(grants.result().decided().first());
    Stream.of(unreadable, origins.fault()).filter(Objects::nonNull).forEach(faults::add);
    if (unreadable == null && target.size() > 0 && !target.origin().equals(origins.current())) {
      faults.add(
          Fault.at(
              Kind.WRONG_ORIGIN,
              target.size() - 1,
              "It is from "
                  + origins.current()
                  + ", but the checkpoint is for "
                  + target.origin()
                  + "."));
    }
    if (chain.size() > target.size()) {
      faults.add(
          Fault.across(
              Kind.NOT_COVERED,
              target.size(),
              chain.size() - 1,
              "The export has "
                  + chain.size()
                  + " events, and the checkpoint signs only the first "
                  + target.size()
                  + ". Those match it."));
    }
    unmatched()
        .filter(other -> !origins.supersedes(other))
        .findFirst()
        .map(this::conflict)
        .ifPresent(faults::add);
    return faults;
  }

  private Fault conflict(Checkpoint other) {
    if (!origins.has(other.origin())) {
      return Fault.of(
          Kind.OTHER_LOG,
          "The log has never had the origin "
              + other.origin()
              + ", for which an earlier checkpoint was signed.");
    }
    if (other.size() > target.size()) {
      return Fault.across(
          Kind.SHRUNK,
          target.size(),
          other.size() - 1,
          "A checkpoint of "
              + other.size()
              + " events was signed, but the log has only "
              + target.size()
              + ".");
    }
    return Fault.within(
        Kind.FORKED,
        provedBelow(other.size()),
        other.size() - 1,
        "The checkpoints of "
            + other.size()
            + " and of "
            + target.size()
            + " events are both signed, and contradict each other.");
  }

  private long provedBelow(long size) {
    return provedSize < size ? provedSize : Math.min(provedBeforeFirst, Math.max(0, size - 1));
  }

  /** A change that left no break, because every later prevhash was made to fit. */
  private Optional<Fault> rewriting(List<Fault> breaks) {
    long firstBreak = breaks.stream().mapToLong(Fault::position).min().orElse(target.size());
    long wrongSize =
        contradicted.stream()
            .filter(
                other ->
                    origins.has(other.origin())
                        && !origins.supersedes(other)
                        && other.size() > provedSize)
            .mapToLong(Checkpoint::size)
            .findFirst()
            .orElse(
                chain.isUnbroken() && chain.size() >= target.size()
                    ? target.size()
                    : Long.MAX_VALUE);
    if (wrongSize > firstBreak) {
      return Optional.empty();
    }
    long first = provedBelow(wrongSize);
    return Optional.of(
        Fault.within(
            Kind.REWRITTEN,
            first,
            Math.max(first, wrongSize - 1),
            first >= wrongSize - 1
                ? "It is not the event that was signed; all before it are."
                : "The chain is whole, but these are not the signed events: either the last of them has changed, or another has and each later prevhash was made to fit."));
  }
}
