package dev.shareledger.cli.verify;

import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.verify.Fault;
import dev.shareledger.ledger.verify.Line;
import dev.shareledger.ledger.verify.LogCheck;
import dev.shareledger.ledger.verify.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks an export with nothing but files. */
final class ExportCheck {
  private final Terminal terminal;
  private final Inputs inputs;
  private final List<VerifierKey> keys;

  ExportCheck(Terminal terminal, Inputs inputs, List<VerifierKey> keys) {
    this.terminal = terminal;
    this.inputs = inputs;
    this.keys = keys;
  }

  Report run(
      Path export,
      Path checkpoint,
      List<Path> earlierFiles,
      boolean ignoreNewer,
      @Nullable String acceptedOrigin) {
    SignedCheckpoint signed = inputs.checkpoint(checkpoint);
    Checkpoint target = signed.checkpoint();
    Report report = new Report(target);
    Optional<VerifierKey> signer = signed.signer(keys);
    if (signer.isEmpty()) {
      report.fault(Trust.unsigned(checkpoint.toString(), signed, keys));
      return report;
    }
    report.signedBy(signer.get());
    List<Checkpoint> earlier = earlier(earlierFiles, report);
    int given = earlier.size();
    if (ignoreNewer
        && earlier.removeIf(
            other -> other.size() > target.size() && other.origin().equals(target.origin()))) {
      report.notChecked(given - earlier.size() + " checkpoints that are newer than the export");
    }
    if (report.isSound()) {
      LogCheck check = new LogCheck(target, earlier);
      inputs.events(export, "Verifying", Line::skim, check::add);
      Verdict verdict = check.verdict();
      report.add(verdict, verdict.faults());
      if (!verdict.superseded().isEmpty() && !target.origin().equals(acceptedOrigin)) {
        report.fault(
            Fault.of(
                Fault.Kind.NEW_ORIGIN,
                "The log has given up events that an earlier checkpoint signed. Once you know why, go on with --accept-origin "
                    + target.origin()));
      }
      verdict.faults().stream()
          .map(fault -> advice(fault, target))
          .flatMap(Optional::stream)
          .distinct()
          .forEach(report::note);
      if (verdict.faults().stream().filter(fault -> fault.kind() == Fault.Kind.ALTERED).count()
          > 2) {
        report.note(
            "The hashes are of the exact bytes. If a program such as jq has rewritten the file, export it again.");
      }
    }
    return report;
  }

  private List<Checkpoint> earlier(List<Path> files, Report report) {
    List<Checkpoint> earlier = new ArrayList<>();
    try (Progress progress = new Progress(terminal, "Checking signatures")) {
      for (Path file : files) {
        SignedCheckpoint signed = inputs.checkpoint(file);
        if (signed.signer(Trust.renamed(keys, signed.checkpoint().origin())).isEmpty()) {
          report.fault(Trust.unsigned(file.toString(), signed, keys));
          break;
        }
        earlier.add(signed.checkpoint());
        progress.update(earlier.size(), files.size());
      }
    }
    return earlier;
  }

  private static Optional<String> advice(Fault fault, Checkpoint target) {
    String pair = "`shareledger export --size " + target.size() + "`";
    return Optional.ofNullable(
        switch (fault.kind()) {
          case NOT_COVERED ->
              "If the export is only newer than the checkpoint, get the matching one with "
                  + pair
                  + ", or keep its first lines with `head -n "
                  + target.size()
                  + "`.";
          case DROPPED ->
              fault.lastPosition() == target.size() - 1
                  ? "If the export is only older than the checkpoint, get the matching one with "
                      + pair
                      + "."
                  : null;
          case REWRITTEN ->
              fault.exact()
                  ? null
                  : "Older checkpoints narrow it down: give them with --earlier or --archive.";
          case SHRUNK ->
              "If the export was taken before that checkpoint was signed, add --ignore-newer.";
          default -> null;
        });
  }
}
