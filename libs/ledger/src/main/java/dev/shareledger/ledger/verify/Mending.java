package dev.shareledger.ledger.verify;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.verify.Fault.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says which event is to blame where one does not have the hash that the next records for it. The
 * chain alone cannot always tell, so each reading of it is tried against the checkpoint's root.
 */
final class Mending {
  private static final int MAX_DOUBTS_TRIED = 6;

  /**
   * {@code proved} says that the events are the checkpoint's, but for the faults that are known.
   */
  record Result(List<Fault> faults, boolean proved) {}

  private final List<Run> runs;
  private final Set<Run> strays;

  /** The runs whose successor is a lone event that nothing vouches for, so may be lying. */
  private final List<Integer> doubts = new ArrayList<>();

  /** The runs are by position. Strays are known to be altered, and have been reported. */
  Mending(List<Run> runs, Set<Run> strays) {
    this.runs = runs;
    this.strays = strays;
    for (int i = 0; i < runs.size(); i++) {
      Run next = successor(i);
      if (next != null
          && isDenied(i)
          && next.count == 1
          && (successor(i + 1) == null || isDenied(i + 1))) {
        doubts.add(i);
      }
    }
  }

  private @Nullable Run successor(int index) {
    return index + 1 < runs.size() && runs.get(index + 1).first == runs.get(index).end()
        ? runs.get(index + 1)
        : null;
  }

  private boolean isDenied(int index) {
    Run next = successor(index);
    return next != null && !runs.get(index).lastLeaf.equals(next.previous);
  }

  Result against(@Nullable Checkpoint checkpoint) {
    Set<Integer> cleared = new HashSet<>(doubts.stream().filter(this::isCleared).toList());
    List<Integer> open = doubts.stream().filter(index -> !cleared.contains(index)).toList();
    int tried = Math.min(open.size(), MAX_DOUBTS_TRIED);
    for (int choice = 0; checkpoint != null && choice < 1 << tried; choice++) {
      Set<Integer> sound = new HashSet<>(cleared);
      for (int bit = 0; bit < tried; bit++) {
        if ((choice >> bit & 1) == 1) {
          sound.add(open.get(bit));
        }
      }
      if (gives(checkpoint, sound)) {
        return new Result(faults(sound, List.of()), true);
      }
    }
    return new Result(faults(cleared, open), false);
  }

  /** Whether the chain itself shows that the successor is the damaged one. */
  private boolean isCleared(int index) {
    Run next = runs.get(index + 1);
    Run after = successor(index + 1);
    return strays.contains(next)
        || next.previous == null
        || (after != null && next.relinked.equals(after.previous));
  }

  /** The hash that a run's last event had, if the sound runs are as they were written. */
  private Hash original(int index, Set<Integer> sound) {
    Run run = runs.get(index);
    Run next = successor(index);
    if (next != null && next.previous != null && !sound.contains(index)) {
      return next.previous;
    }
    return next == null && sound.contains(index - 1) ? run.relinked : run.lastLeaf;
  }

  private boolean gives(Checkpoint checkpoint, Set<Integer> sound) {
    Span tree = new Span();
    long end = 0;
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      if (run.first == end + 1 && run.previous != null) {
        // A single dropped event has left its hash in the next.
        tree.add(end, run.previous);
      } else if (run.first != end) {
        return false;
      }
      tree.add(run.vouched);
      end = run.last();
      if (i + 1 == runs.size() || runs.get(i + 1).first != end) {
        tree.add(end++, original(i, sound));
      }
    }
    return end == checkpoint.size() && tree.root().equals(checkpoint.root());
  }

  private List<Fault> faults(Set<Integer> sound, List<Integer> open) {
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      long position = run.last();
      if (strays.contains(run)) {
        continue;
      }
      if (sound.contains(i - 1)) {
        faults.add(
            Fault.at(
                Kind.ALTERED,
                position,
                "Its prevhash is not the hash of event " + (position - 1) + "."));
      } else if (open.contains(i)) {
        faults.add(
            Fault.within(
                Kind.ALTERED,
                position,
                position + 1,
                "The second records another hash for the first, and nothing shows which of them has changed."));
      } else if (isDenied(i) && !sound.contains(i)) {
        faults.add(
            Fault.at(
                Kind.ALTERED,
                position,
                "It does not have the hash that the next event records for it."));
      } else if (run.first == 0 && run.previous != null) {
        faults.add(Fault.at(Kind.ALTERED, 0, "It has a prevhash, though nothing comes before it."));
      }
    }
    return faults;
  }
}
