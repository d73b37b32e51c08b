package dev.shareledger.cli.proofs;

import dev.shareledger.cli.audit.EventLine;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.verify.Inputs;
import dev.shareledger.ledger.format.ExportLines;
import dev.shareledger.ledger.format.SavedText;
import dev.shareledger.ledger.proof.Bundle;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.Proofs;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.Hash;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks an evidence bundle against pinned keys, with no server and in constant memory. */
public final class BundleCheck {
  private static final int MAX_NAMED = 100;

  private final Terminal terminal;
  private final Format format;
  private final ExportLines lines;
  private final List<Long> named = new ArrayList<>();
  private long altered;

  private BundleCheck(Terminal terminal, Format format, InputStream bundle) {
    this.terminal = terminal;
    this.format = format;
    lines = new ExportLines(bundle);
  }

  /** Prints each event that is proved, and a verdict. Throws a {@link Failure} unless all are. */
  public static int run(Terminal terminal, Format format, Path bundle, List<Path> keys) {
    if (keys.isEmpty()) {
      throw Failure.usage(
          "--bundle needs --key FILE",
          "Give a key that you have pinned; `shareledger key` prints the server's.");
    }
    Inputs inputs = new Inputs(terminal);
    Pinned pinned = Pinned.in(inputs, keys);
    try (InputStream raw = inputs.open(bundle);
        InputStream in = SavedText.open(raw)) {
      new BundleCheck(terminal, format, in).check(pinned);
      return Exit.OK;
    } catch (IOException e) {
      throw Inputs.unreadable(bundle, e);
    } catch (Failure failure) {
      throw failure.about(bundle.toString());
    }
  }

  private void check(Pinned pinned) throws IOException {
    Bundle.Header header = read(Bundle.Header::parse, "it is empty");
    SignedCheckpoint note;
    try {
      note = SignedCheckpoint.parse(header.checkpoint());
    } catch (IllegalArgumentException e) {
      throw Failure.error("its checkpoint is malformed: " + e.getMessage());
    }
    VerifierKey signer = pinned.signerOf(note);
    try {
      checkEvents(header.events(), note.checkpoint());
    } catch (Failure failure) {
      // An altered event can be the reason why later lines make no sense.
      throw altered == 0
          ? failure
          : alteration().withDetail("Besides, " + failure.sentence() + ".");
    }
    report(header.events(), note.checkpoint(), signer);
  }

  private void checkEvents(long events, Checkpoint tree) throws IOException {
    // On a terminal the events themselves show the progress, and a bar would break their lines.
    boolean showsBar = format.isData() || !Destination.isWatched();
    try (Progress progress = new Progress(terminal, "Verifying")) {
      long previous = -1;
      for (long done = 0; done < events; done++) {
        String cut = "it is cut short, after " + done + " of its " + events + " events";
        Bundle.Proof proof = read(Bundle.Proof::parse, cut);
        if (proof.position() <= previous) {
          throw Failure.error(
              "line " + lines.line() + " has position " + proof.position() + " after " + previous);
        }
        previous = proof.position();
        byte[] event = read(line -> line, cut);
        if (!Proofs.includes(tree, proof.position(), Hash.ofLeaf(event), proof.hashes())) {
          if (++altered <= MAX_NAMED) {
            named.add(proof.position());
          }
        } else if (!format.isData()) {
          terminal.print(EventLine.of(Json.parse(event), format == Format.WIDE));
        }
        if (showsBar) {
          progress.update(done, events);
        }
      }
    }
    if (next() != null) {
      throw Failure.error("line " + lines.line() + " comes after its last event");
    }
  }

  private void report(long events, Checkpoint tree, VerifierKey signer) {
    if (format.isData()) {
      format.print(
          terminal,
          Json.object(
              "verified",
              altered == 0 && events > 0,
              "checkpoint",
              Json.object(
                  "origin", tree.origin(), "size", tree.size(), "root", tree.root().toString()),
              "key",
              signer.toString(),
              "events",
              events,
              "alteredPositions",
              named));
    } else if (altered == 0 && events > 0) {
      terminal.print(
          "Proved: "
              + (events == 1 ? "this event is" : "these " + events + " events are")
              + " in "
              + Pinned.describe(tree, signer));
    }
    if (altered > 0) {
      throw alteration();
    }
    if (events == 0) {
      throw Failure.error("it is signed, but holds no event, and so proves nothing");
    }
    terminal.note("note: a bundle cannot show that no event was left out; an export can");
  }

  private Failure alteration() {
    String positions = named.stream().map(String::valueOf).collect(Collectors.joining(", "));
    return Failure.error(
        altered == 1
            ? "the event at position " + positions + " is not what was signed"
            : altered
                + " events, at positions "
                + positions
                + (altered > MAX_NAMED ? " and more" : "")
                + ", are not what was signed",
        "An event or its proof was altered, in the database or in this file.");
  }

  private <T> T read(Function<byte[], T> parser, String whenEnded) throws IOException {
    byte[] line = next();
    if (line == null) {
      throw Failure.error(whenEnded);
    }
    try {
      return parser.apply(line);
    } catch (IllegalArgumentException e) {
      throw Failure.error("line " + lines.line() + " cannot be read: " + e.getMessage());
    }
  }

  private byte @Nullable [] next() throws IOException {
    try {
      return lines.next();
    } catch (IllegalArgumentException e) {
      throw Failure.error(String.valueOf(e.getMessage()));
    }
  }
}
