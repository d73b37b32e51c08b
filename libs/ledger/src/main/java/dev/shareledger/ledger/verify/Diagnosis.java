package dev.shareledger.ledger.verify;

import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.verify.Fault.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out from a chain's runs which events were added, dropped or moved. It is used once. */
final class Diagnosis {
  private final List<Run> runs;
  private final @Nullable Checkpoint checkpoint;
  private final long size;
  private final boolean overflowed;
  private final List<Fault> faults = new ArrayList<>();
  private final Set<Run> strays = new HashSet<>();

  /** If it has overflowed, the runs are only the start of the export. */
  Diagnosis(List<Run> runs, @Nullable Checkpoint checkpoint, boolean overflowed) {
    this.runs = runs;
    this.checkpoint = checkpoint;
    this.size = checkpoint == null ? Long.MAX_VALUE : checkpoint.size();
    this.overflowed = overflowed;
  }

  Chain.Damage damage() {
    List<Run> placed = place();
    List<Run> sorted = withoutRepeats(placed);
    findMoves(placed.stream().filter(sorted::contains).toList());
    findGaps(sorted);
    Mending.Result mended = new Mending(sorted, strays).against(overflowed ? null : checkpoint);
    faults.addAll(mended.faults());
    faults.sort(Comparator.comparingLong(Fault::position));
    return new Chain.Damage(List.copyOf(faults), mended.proved());
  }

  /** The runs that have a place in the checkpoint's tree, in the order of the file. */
  private List<Run> place() {
    List<Run> placed = new ArrayList<>();
    long next = 0;
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      long following = startAfter(i);
      if (run.count == 1 && run.first != next && next < size && standsIn(i, next, following)) {
        String found =
            run.first == Run.NO_POSITION ? "is not an event" : "says that it is event " + run.first;
        faults.add(
            Fault.at(
                Kind.ALTERED,
                next,
                "Line " + run.line + ", which is in its place, " + found + "."));
        run.first = next;
        strays.add(run);
      }
      if (run.first == Run.NO_POSITION) {
        faults.add(Fault.at(Kind.ADDED, next, "Line " + run.line + " is not an event."));
      } else if (run.first < size) {
        placed.add(run);
        next = run.end();
      } else if (following < size) {
        faults.add(
            Fault.at(
                Kind.ADDED,
                next,
                "Line "
                    + run.line
                    + " says that it is event "
                    + run.first
                    + ", which the checkpoint does not have."));
      } else {
        faults.add(
            Fault.at(
                Kind.NOT_COVERED,
                size,
                "The export goes on after the checkpoint's last event, from line "
                    + run.line
                    + "."));
        if (runs.subList(i, runs.size()).stream().allMatch(rest -> rest.first >= size)) {
          break;
        }
      }
    }
    return placed;
  }

  /** The next position that a later line claims, or else the end of the checkpoint. */
  private long startAfter(int index) {
    return runs.subList(index + 1, runs.size()).stream()
        .mapToLong(run -> run.first)
        .filter(first -> first != Run.NO_POSITION)
        .findFirst()
        .orElse(size);
  }

  /**
   * Whether a lone line is the damaged event of this position, and not a sound one from elsewhere.
   */
  private boolean standsIn(int index, long position, long following) {
    Run run = runs.get(index);
    if (run.first == Run.NO_POSITION) {
      return following > position;
    }
    boolean fillsTheGap = following == position + 1 || following == Long.MAX_VALUE;
    boolean namesTheLineBefore =
        index == 0 ? run.previous == null : runs.get(index - 1).lastLeaf.equals(run.previous);
    return fillsTheGap
        && !isClaimed(position, run)
        && (namesTheLineBefore || run.first >= size || isClaimed(run.first, run));
  }

  private boolean isClaimed(long position, Run except) {
    return runs.stream()
        .anyMatch(run -> !run.equals(except) && run.first <= position && position < run.end());
  }

  /** By position, less the runs that only repeat positions of others. */
  private List<Run> withoutRepeats(List<Run> placed) {
    List<Run> sorted = new ArrayList<>(placed);
    sorted.sort(
        Comparator.<Run>comparingLong(run -> run.first).thenComparingLong(run -> -run.count));
    List<Run> kept = new ArrayList<>();
    long end = 0;
    for (Run run : sorted) {
      if (run.first < end) {
        faults.add(
            Fault.across(
                Kind.ADDED,
                run.first,
                Math.min(end, run.end()) - 1,
                "The export has it twice: once on line " + run.line + ", " + placeOf(run) + "."));
      }
      if (run.end() > end) {
        kept.add(run);
        end = run.end();
      }
    }
    return kept;
  }

  private String placeOf(Run run) {
    int index = runs.indexOf(run);
    if (index == 0) {
      return "at the start";
    }
    Run before = runs.get(index - 1);
    return before.first == Run.NO_POSITION
        ? "after a line that is no event"
        : "after event " + before.last();
  }

  /** Blames as few events as possible: those outside the heaviest rising sequence of runs. */
  private void findMoves(List<Run> inFile) {
    long[] weight = new long[inFile.size()];
    int[] before = new int[inFile.size()];
    int best = -1;
    for (int i = 0; i < inFile.size(); i++) {
      Run run = inFile.get(i);
      before[i] = -1;
      for (int j = 0; j < i; j++) {
        if (inFile.get(j).first < run.first && (before[i] < 0 || weight[j] > weight[before[i]])) {
          before[i] = j;
        }
      }
      // Of runs of one length, the one that is still where it belongs has not moved.
      weight[i] =
          (before[i] < 0 ? 0 : weight[before[i]])
              + 2 * run.count
              + (run.index == run.first ? 1 : 0);
      best = best < 0 || weight[i] > weight[best] ? i : best;
    }
    for (int i = inFile.size() - 1; i >= 0; i--) {
      Run run = inFile.get(i);
      if (i == best) {
        best = before[i];
      } else {
        faults.add(
            Fault.across(
                Kind.REORDERED,
                run.first,
                run.last(),
                "Found on line " + run.line + ", " + placeOf(run) + "."));
      }
    }
  }

  private void findGaps(List<Run> sorted) {
    long end = 0;
    for (Run run : sorted) {
      if (run.first > end) {
        faults.add(
            Fault.across(
                Kind.DROPPED,
                end,
                run.first - 1,
                overflowed ? "It is not in its place in the export." : "It is not in the export."));
      }
      end = run.end();
    }
    if (checkpoint != null && end < size && !overflowed) {
      faults.add(
          Fault.across(
              Kind.DROPPED,
              end,
              size - 1,
              "The export ends early: the checkpoint has " + size + " events."));
    }
  }
}
