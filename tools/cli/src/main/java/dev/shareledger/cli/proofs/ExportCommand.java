package dev.shareledger.cli.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.TreeHead;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies the log up to a checkpoint, and goes on from where it was if the connection breaks. */
@Command(name = "export", description = "Download the log, one event on each line.")
public final class ExportCommand extends Verb {
  private static final int MAX_TRIES_WITHOUT_PROGRESS = 3;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Where to write it (default: stdout).")
  @Nullable Path file;

  @Option(
      names = "--with-checkpoint",
      description = "Save its checkpoint and the keys too, as FILE.checkpoint and FILE.keys.")
  boolean withCheckpoint;

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "The first N events, signed or not (default: those of the newest checkpoint).")
  @Nullable Long size;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private TreeHead received = TreeHead.EMPTY;

  public ExportCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    if (size != null && size < 0) {
      throw Failure.usage("--size must be at least 0, not " + size);
    }
    if (withCheckpoint && (size != null || !Destination.isOnDisk(file))) {
      throw Failure.usage(
          size == null
              ? "--with-checkpoint needs a FILE on a disk"
              : "--with-checkpoint cannot be given with --size");
    }
    Remote remote = Remote.of(terminal, server);
    SignedCheckpoint note = size == null ? remote.checkpoint(view) : null;
    long total = note == null ? requireNonNull(size) : note.checkpoint().size();
    List<VerifierKey> keys = withCheckpoint ? remote.keys(true) : List.of();
    try (Destination out = Destination.of(terminal, file);
        Progress progress = new Progress(terminal, "Exporting")) {
      copy(remote, total, out, progress);
      out.keep();
    }
    if (withCheckpoint) {
      save(".checkpoint", String.valueOf(note).lines().toList());
      save(".keys", keys.stream().map(VerifierKey::toString).toList());
    }
    if (!Destination.isStdout(file)) {
      terminal.note("Exported " + received.size() + " events to " + file + ".");
    }
    // A damaged log is evidence, so its copy is kept.
    if (received.size() != total) {
      terminal.note(
          "warning: the log should have "
              + total
              + " events here; `shareledger verify` says where it is damaged");
    } else if (note != null && !received.root().equals(note.checkpoint().root())) {
      terminal.note(
          "warning: these are not the events that were signed; `shareledger verify` says where they differ");
    }
    return Exit.OK;
  }

  private void copy(Remote remote, long total, Destination out, Progress progress)
      throws IOException {
    for (int fruitless = 0; ; ) {
      long from = received.size();
      Route route = remote.route("export").with("size", total).with("fromPosition", from);
      try (Incoming lines = new Incoming(remote.client(), route)) {
        for (byte[] event = lines.next(); event != null; event = lines.next()) {
          out.line(event);
          received = received.append(event).head();
          progress.update(received.size(), total);
        }
        return;
      } catch (Incoming.BrokenOff e) {
        fruitless = received.size() > from ? 0 : fruitless + 1;
        if (fruitless == MAX_TRIES_WITHOUT_PROGRESS) {
          throw Failure.unavailable(
              "the export broke off after " + from + " of " + total + " events: " + e.getMessage());
        }
      }
    }
  }

  private void save(String suffix, List<String> lines) throws IOException {
    try (Destination out = Destination.of(terminal, Path.of(file + suffix))) {
      for (String line : lines) {
        out.line(line.getBytes(UTF_8));
      }
      out.keep();
    }
  }
}
