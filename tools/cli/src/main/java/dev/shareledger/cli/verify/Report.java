package dev.shareledger.cli.verify;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.verify.Fault;
import dev.shareledger.ledger.verify.Verdict;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one run of {@code verify} has found, for people and for programs. */
final class Report {
  private static final int MAX_FAULTS_SHOWN = 20;

  private final Checkpoint checkpoint;
  private final List<Fault> faults = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> notChecked = new ArrayList<>();
  private @Nullable VerifierKey key;
  private @Nullable Checkpoint since;
  private @Nullable Verdict verdict;
  private @Nullable Path evidence;
  private long unsigned;

  Report(Checkpoint checkpoint) {
    this.checkpoint = checkpoint;
  }

  Checkpoint checkpoint() {
    return checkpoint;
  }

  void signedBy(VerifierKey signer) {
    key = signer;
  }

  void consistentWith(Checkpoint remembered) {
    since = remembered;
  }

  void evidenceIn(Path folder) {
    evidence = folder;
  }

  void fault(Fault fault) {
    faults.add(fault);
  }

  void note(String sentence) {
    notes.add(sentence);
  }

  void notChecked(String what) {
    notChecked.add(what);
  }

  /** How many committed events are past the checkpoint. */
  long unsigned() {
    return unsigned;
  }

  void unsigned(long events) {
    unsigned = events;
    notChecked(events + " newer events, which the server has not signed yet");
  }

  /** Takes a verdict, with its faults as the caller has sharpened them. */
  void add(Verdict found, List<Fault> sharpened) {
    verdict = found;
    faults.addAll(sharpened);
    if (!found.complete()
        && sharpened.stream().noneMatch(fault -> fault.kind() == Fault.Kind.REWRITTEN)) {
      note(
          "This is what can be located. Other events may differ too, where each later sequence and prevhash was made to fit.");
    }
    for (Checkpoint gone :
        found.superseded().stream().skip(Math.max(0, found.superseded().size() - 1)).toList()) {
      note(
          "A checkpoint of "
              + gone.size()
              + " events was signed under "
              + gone.origin()
              + ". The log left that origin earlier, and no longer has all of them.");
    }
    if (found.capacity() != null && found.capacity().unknownCharges() > 0) {
      notChecked(
          found.capacity().unknownCharges()
              + " charges on kinds of resource that this release does not know");
    }
  }

  boolean isSound() {
    return faults.isEmpty();
  }

  boolean hasNotes() {
    return !notes.isEmpty();
  }

  /** Prints all of it, and returns the exit code. */
  int print(Terminal terminal, Format format) {
    if (format.isData()) {
      format.print(terminal, toJson());
    } else if (isSound()) {
      terminal.print(headline());
      table().print(terminal, "  ");
    }
    return finish(terminal);
  }

  /** As one line, for a verb that goes on printing them. */
  int printLine(Terminal terminal, Format format) {
    if (format.isData()) {
      terminal.print(toJson().toString());
    } else if (isSound()) {
      terminal.print(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + headline());
    }
    return finish(terminal);
  }

  private int finish(Terminal terminal) {
    terminal.out().flush();
    if (!isSound()) {
      return terminal.report(new Failure(Exit.ERROR, "the log does not verify", findings()));
    }
    notes.forEach(note -> terminal.note("note: " + note));
    return Exit.OK;
  }

  /** The faults and notes, one on each line. */
  List<String> findings() {
    List<String> lines = new ArrayList<>();
    faults.stream().limit(MAX_FAULTS_SHOWN).forEach(fault -> lines.add(fault.toString()));
    if (faults.size() > MAX_FAULTS_SHOWN) {
      lines.add("... and more; -o json lists up to " + Verdict.MAX_FAULTS + ".");
    }
    lines.addAll(notes);
    if (evidence != null) {
      lines.add("The checkpoints are kept as evidence in " + evidence);
    }
    return lines;
  }

  private String headline() {
    return (verdict == null ? "Verified the checkpoint of " : "Verified ")
        + checkpoint.size()
        + " events of "
        + checkpoint.origin();
  }

  private Table table() {
    Table table =
        new Table()
            .field("Root", checkpoint.root().toString())
            .field("Key", key == null ? "" : key.toString());
    if (since != null) {
      table.field("Consistent", "with the remembered checkpoint of " + since.size() + " events");
    }
    if (verdict != null) {
      if (since == null && verdict.earlierMatched() > 0) {
        table.field("Earlier", verdict.earlierMatched() + " checkpoints match too");
      }
      if (verdict.capacity() != null) {
        addGrants(table, verdict.capacity());
      }
      verdict.originChanges().forEach(change -> table.field("New origin", describe(change)));
    }
    notChecked.forEach(what -> table.field("Not checked", what));
    return table;
  }

  private static void addGrants(Table table, Verdict.Capacity capacity) {
    table.field("Grants", capacity.decided().count() + " decided, none beyond capacity");
    Verdict.Grants foreign = capacity.foreign();
    if (foreign.count() > 0) {
      table.field(
          "Made elsewhere",
          foreign.count() + " adopted or observed, " + foreign.excesses() + " beyond capacity");
      foreign.first().stream()
          .limit(MAX_FAULTS_SHOWN)
          .forEach(fault -> table.field("Made elsewhere", fault.toString()));
    }
  }

  private static String describe(Verdict.OriginChange change) {
    Envelope envelope = change.envelope();
    String reason = envelope.attribution().reason();
    return "position "
        + change.position()
        + ", "
        + envelope.stamp().time()
        + ": "
        + change.change().cause()
        + " by "
        + envelope.attribution().actor()
        + (reason == null ? "" : " (" + reason + ")")
        + ", from "
        + change.change().previousOrigin()
        + " to "
        + envelope.origin()
        + (change.lost() > 0 ? "; " + change.lost() + " published events were lost" : "");
  }

  Json toJson() {
    Verdict.Capacity capacity = verdict == null ? null : verdict.capacity();
    return Json.object(
        "verified", isSound(),
        "checkpoint", toJson(checkpoint),
        "key", key == null ? null : key.toString(),
        "consistentWith", since == null ? null : toJson(since),
        "events", verdict == null ? null : verdict.events(),
        "faults", toJson(faults),
        "complete", verdict == null ? null : verdict.complete(),
        "earlierCheckpoints", verdict == null ? null : verdict.earlierMatched(),
        "grants", capacity == null ? null : toJson(capacity.decided()),
        "grantsMadeElsewhere", capacity == null ? null : toJson(capacity.foreign()),
        "originChanges",
            verdict == null ? null : verdict.originChanges().stream().map(Report::toJson).toList(),
        "notChecked", notChecked,
        "notes", notes,
        "evidence", evidence == null ? null : evidence.toString());
  }

  private static Json toJson(Checkpoint checkpoint) {
    return Json.object(
        "origin",
        checkpoint.origin(),
        "size",
        checkpoint.size(),
        "root",
        checkpoint.root().toString());
  }

  private static Json toJson(Verdict.Grants grants) {
    return Json.object(
        "count",
        grants.count(),
        "beyondCapacity",
        grants.excesses(),
        "first",
        toJson(grants.first()));
  }

  private static List<Json> toJson(List<Fault> faults) {
    return faults.stream().limit(Verdict.MAX_FAULTS).map(Report::toJson).toList();
  }

  static Json toJson(Fault fault) {
    return fault.hasPosition()
        ? Json.object(
            "kind",
            fault.kind().toString(),
            "position",
            fault.position(),
            "lastPosition",
            fault.lastPosition(),
            "exact",
            fault.exact(),
            "detail",
            fault.detail())
        : Json.object("kind", fault.kind().toString(), "detail", fault.detail());
  }

  private static Json toJson(Verdict.OriginChange change) {
    Envelope envelope = change.envelope();
    return Json.object(
        "position", change.position(),
        "time", envelope.stamp().time().toString(),
        "cause", change.change().cause().toString(),
        "previousOrigin", change.change().previousOrigin(),
        "origin", envelope.origin(),
        "publishedSize", change.change().publishedSize(),
        "lostEvents", change.lost(),
        "actor", envelope.attribution().actor(),
        "reason", envelope.attribution().reason());
  }
}
