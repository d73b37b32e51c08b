package dev.shareledger.cli.verify;

import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.verify.Fault;
import dev.shareledger.ledger.verify.Fault.Kind;
import dev.shareledger.ledger.verify.Line;
import dev.shareledger.ledger.verify.LogCheck;
import dev.shareledger.ledger.verify.StoredHashCheck;
import dev.shareledger.ledger.verify.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks a server's events as they stream by. After a sound pass it can go on from where it
 * stopped.
 */
final class EventAudit {
  private final LogCheck check;
  private final StoredHashCheck stored = new StoredHashCheck();
  private final @Nullable Checkpoint remembered;
  private final boolean newOrigin;

  EventAudit(Checkpoint target, @Nullable Checkpoint remembered) {
    this.remembered = remembered;
    newOrigin = remembered != null && !remembered.origin().equals(target.origin());
    check = new LogCheck(target, Stream.ofNullable(remembered).toList());
  }

  /** How many events it has read. */
  long size() {
    return check.size();
  }

  /** Reads up to the report's checkpoint, and puts what it finds in the report. */
  void run(Ledger ledger, Fingerprints prints, Report report, Terminal terminal)
      throws IOException {
    Checkpoint target = report.checkpoint();
    check.aimAt(target);
    try {
      if (size() < target.size()) {
        read(ledger, prints, target, terminal);
      }
    } catch (IllegalArgumentException e) {
      report.fault(Fault.at(Kind.ALTERED, size(), "It is longer than an event can be."));
      return;
    }
    Verdict verdict = check.verdict();
    List<Fault> faults = new ArrayList<>(verdict.faults());
    // The user has accepted the new origin, and so also that it may be another log altogether.
    boolean otherLog = newOrigin && faults.removeIf(fault -> fault.kind() == Kind.OTHER_LOG);
    if (otherLog) {
      report.note("This log does not continue the remembered one: it has never had that origin.");
    }
    if (verdict.capacity() != null) {
      faults.addAll(stored.faults());
    }
    stored
        .firstAltered(target)
        .ifPresent(
            position ->
                sharpen(
                    faults,
                    position,
                    "It does not have the stored hash, and the stored hashes are the signed ones."));
    if (!otherLog) {
      prints.firstOther().stream()
          .filter(position -> !faults.isEmpty() || position < endOfRemembered(verdict))
          .forEach(
              position ->
                  sharpen(faults, position, "It is not the event that was verified there before."));
    }
    faults.sort(Comparator.comparingLong(Fault::position));
    report.add(verdict, faults);
  }

  private void read(Ledger ledger, Fingerprints prints, Checkpoint target, Terminal terminal)
      throws IOException {
    try (Ledger.Rows rows = ledger.rows(size(), target.size());
        Progress progress = new Progress(terminal, "Verifying")) {
      for (byte[] event = rows.next(); event != null; event = rows.next()) {
        long position = size();
        Line line = Line.skim(event, position + 1);
        check.add(line);
        if (check.isUnbroken() && position < target.size()) {
          prints.add(line.leaf());
          stored.add(line, rows.stored(position));
        }
        progress.update(size(), target.size());
      }
    }
  }

  /**
   * Where a loss has cut the remembered checkpoint short. No root vouches for the events before
   * that.
   */
  private long endOfRemembered(Verdict verdict) {
    return verdict.superseded().isEmpty() || remembered == null
        ? 0
        : verdict.originChanges().stream()
            .filter(change -> change.change().previousOrigin().equals(remembered.origin()))
            .mapToLong(Verdict.OriginChange::position)
            .min()
            .orElse(0);
  }

  /** Puts the first event that is known to differ in the place of a range that holds it. */
  private static void sharpen(List<Fault> faults, long position, String why) {
    if (faults.stream().anyMatch(fault -> fault.exact() && fault.position() == position)) {
      return;
    }
    boolean forked = faults.stream().anyMatch(fault -> fault.kind() == Kind.FORKED);
    faults.removeIf(
        fault ->
            !fault.exact() && fault.position() <= position && position <= fault.lastPosition());
    faults.add(
        Fault.at(
            forked ? Kind.FORKED : Kind.REWRITTEN,
            position,
            why + " It is the first that differs."));
  }
}
