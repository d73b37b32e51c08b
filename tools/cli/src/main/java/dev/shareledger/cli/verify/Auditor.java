package dev.shareledger.cli.verify;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.verify.Fault;
import dev.shareledger.ledger.verify.Fault.Kind;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds a server to what it has shown before. Its memory moves on only when all is sound. */
final class Auditor {
  /**
   * How it checks.
   *
   * @param acceptedOrigin the one new origin that the user has agreed to
   */
  record Settings(
      Trust trust, boolean quick, @Nullable String acceptedOrigin, @Nullable Archive archive) {}

  private final Terminal terminal;
  private final Memory memory;
  private final Settings settings;
  private @Nullable EventAudit audit;

  Auditor(Terminal terminal, Memory memory, Settings settings) {
    this.terminal = terminal;
    this.memory = memory;
    this.settings = settings;
  }

  /** Makes the next check read every event again. */
  void startOver() {
    audit = null;
  }

  /**
   * Checks the newest checkpoint. Trouble with the server is a {@link Failure}, and not a finding.
   */
  Report check(Ledger ledger) throws IOException {
    // The checkpoint is fetched under the lock, or another run could remember a newer one
    // meanwhile.
    FileChannel lock = memory.lock(terminal);
    try (lock) {
      Memory.State before = memory.read();
      Ledger.Latest latest = ledger.latest();
      Report report = new Report(latest.signed().checkpoint());
      boolean resumed = audit != null;
      judge(ledger, before, latest, report);
      if (resumed && !report.isSound()) {
        // The fault may lie among the events that were read before, so only all of them can place
        // it.
        startOver();
        report = new Report(latest.signed().checkpoint());
        judge(ledger, before, latest, report);
      }
      if (!report.isSound()) {
        report.evidenceIn(
            memory.keepEvidence(before, latest.signed(), latest.keys(), report.findings()));
      }
      return report;
    }
  }

  private void judge(
      Ledger ledger, Memory.@Nullable State before, Ledger.Latest latest, Report report)
      throws IOException {
    Checkpoint now = report.checkpoint();
    Checkpoint old = before == null ? null : before.signed().checkpoint();
    List<VerifierKey> pinned = before == null ? List.of() : before.keys();
    Optional<VerifierKey> pin =
        settings.trust().judge(latest.signed(), latest.keys(), pinned, report);
    if (old != null) {
      compare(old, now).ifPresent(report::fault);
    }
    if (pin.isEmpty() || !report.isSound()) {
      return;
    }
    long fingerprints = checkEvents(ledger, before, report);
    if (old != null && report.isSound()) {
      demandProof(ledger, old, before != null && before.fingerprints() > 0, report);
    }
    if (!report.isSound()) {
      return;
    }
    if (latest.unsigned() > 0) {
      report.unsigned(latest.unsigned());
    }
    boolean moved = old != null && !old.origin().equals(now.origin());
    if (moved) {
      Path kept = memory.keepEvidence(before, latest.signed(), latest.keys(), report.findings());
      report.note("Accepted the new origin. The old one's last checkpoint is kept in " + kept);
    }
    if (settings.archive() != null) {
      settings.archive().add(latest.signed(), List.of(pin.get()));
    }
    List<VerifierKey> keys =
        Stream.concat(pinned.stream().filter(key -> !key.equals(pin.get())), pin.stream()).toList();
    if (before == null
        || !now.equals(old)
        || !keys.equals(pinned)
        || fingerprints != before.fingerprints()) {
      memory.write(new Memory.State(latest.signed(), keys, fingerprints));
    }
  }

  private Optional<Fault> compare(Checkpoint old, Checkpoint now) {
    if (old.origin().equals(now.origin())) {
      return old.size() <= now.size()
          ? Optional.empty()
          : Optional.of(
              Fault.across(
                  Kind.SHRUNK,
                  now.size(),
                  old.size() - 1,
                  "The server has signed "
                      + old.size()
                      + " events before, and now shows only "
                      + now.size()
                      + "."));
    }
    return now.origin().equals(settings.acceptedOrigin())
        ? Optional.empty()
        : Optional.of(
            Fault.of(
                Kind.NEW_ORIGIN,
                "The log was "
                    + old.origin()
                    + ", with "
                    + old.size()
                    + " events, and is now "
                    + now.origin()
                    + ", with "
                    + now.size()
                    + ". That follows a loss or a restore. Once you know why, go on with --accept-origin "
                    + now.origin()));
  }

  /** Returns how many events have their fingerprints on file. */
  private long checkEvents(Ledger ledger, Memory.@Nullable State before, Report report)
      throws IOException {
    Checkpoint now = report.checkpoint();
    Checkpoint old = before == null ? null : before.signed().checkpoint();
    Path oldFile = memory.fingerprints((old == null ? now : old).origin());
    Path newFile = memory.fingerprints(now.origin());
    long count = before == null ? 0 : Fingerprints.onFile(oldFile, before.fingerprints());
    long usable = oldFile.equals(newFile) ? count : 0;
    EventAudit going = audit != null && audit.size() <= usable ? audit : null;
    audit = null;
    if (settings.quick() || (going == null && !ledger.mayReadAll())) {
      if (!settings.quick() && count > 0) {
        // Or a server could spare itself the check by saying so.
        throw Failure.error(
            "the server refuses to show the events, which it has shown before",
            "If this token is limited to some namespaces, use --quick.");
      }
      report.notChecked(
          "the events, their stored hashes and the grants, because "
              + (settings.quick() ? "of --quick" : "this token is limited to some namespaces"));
      return usable;
    }
    if (going == null) {
      going = new EventAudit(now, old);
    }
    try (Fingerprints prints = new Fingerprints(oldFile, count, newFile, going.size())) {
      going.run(ledger, prints, report, terminal);
      audit = report.isSound() ? going : null;
      return prints.commit();
    }
  }

  private void demandProof(Ledger ledger, Checkpoint old, boolean hadReadEvents, Report report) {
    Checkpoint now = report.checkpoint();
    Optional<String> disproof = ledger.disproof(old, now);
    if (disproof.isEmpty()) {
      report.consistentWith(old);
    } else if (old.origin().equals(now.origin())) {
      report.fault(
          Fault.within(
              Kind.FORKED,
              0,
              now.size() - 1,
              "The server does not prove that its log of "
                  + now.size()
                  + " events starts with the "
                  + old.size()
                  + " verified before: "
                  + disproof.get()));
      report.note(
          "The log has forked, or its stored hashes are damaged. A check of all events tells which, and where.");
    } else if (hadReadEvents && settings.quick()) {
      report.fault(
          Fault.of(
              Kind.NEW_ORIGIN,
              "The new origin's log does not start with all "
                  + old.size()
                  + " events that were verified before. Accept it without --quick, which checks those that it has kept."));
    } else {
      report.note(
          "The new origin's log does not start with all "
              + old.size()
              + " events that were verified before.");
    }
  }
}
