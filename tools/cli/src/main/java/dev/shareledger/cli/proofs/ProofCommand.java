package dev.shareledger.cli.proofs;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.audit.EventLine;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.cli.verify.Inputs;
import dev.shareledger.ledger.format.ExportLines;
import dev.shareledger.ledger.format.SavedText;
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
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Fetches one proof and checks it here, so that the server's word counts for nothing. */
@Command(
    name = "proof",
    description = "Prove that an event is in the log, or that the log has only grown.")
public final class ProofCommand extends Verb {
  @Option(
      names = "--position",
      paramLabel = "N",
      description = "Prove that the event at this position is in the log.")
  @Nullable Long position;

  @Option(
      names = "--event",
      paramLabel = "FILE",
      description = "The same for a saved event: one line of an export or a bundle.")
  @Nullable Path event;

  @Option(
      names = "--since",
      paramLabel = "FILE",
      description = "Prove that the log continues this saved checkpoint.")
  @Nullable Path since;

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description = "Prove it against this checkpoint (default: the newest).")
  @Nullable Path checkpoint;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The keys that you have pinned (default: the server's own).")
  List<Path> keys = new ArrayList<>();

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final Inputs inputs;

  public ProofCommand(Terminal terminal) {
    super(terminal);
    inputs = new Inputs(terminal);
  }

  @Override
  public Integer call() throws IOException {
    if (Stream.of(position, event, since).filter(Objects::nonNull).count() != 1) {
      throw Failure.usage("give one of --position, --event and --since");
    }
    if (position != null && position < 0) {
      throw Failure.usage("--position must be at least 0, not " + position);
    }
    if (output.format() == Format.NAME) {
      throw Failure.usage("proof has no -o name; use json or yaml");
    }
    Remote remote = Remote.of(terminal, server);
    SignedCheckpoint note =
        checkpoint == null ? remote.checkpoint(view) : inputs.checkpoint(checkpoint);
    Pinned trust =
        keys.isEmpty() ? new Pinned(remote.keys(true), "the server") : Pinned.in(inputs, keys);
    VerifierKey signer = trust.signerOf(note);
    if (since != null) {
      SignedCheckpoint older = inputs.checkpoint(since);
      try {
        trust.signerOf(older);
      } catch (Failure failure) {
        throw failure.about(since.toString());
      }
      consistency(remote, older.checkpoint(), note, signer);
    } else {
      inclusion(remote, note, signer);
    }
    if (keys.isEmpty()) {
      terminal.note(
          "warning: the key is the server's own word; give one that you have pinned with --key");
    }
    return Exit.OK;
  }

  private void inclusion(Remote remote, SignedCheckpoint note, VerifierKey signer)
      throws IOException {
    Checkpoint tree = note.checkpoint();
    byte[] saved = event == null ? null : read(event);
    long at = saved == null ? requireNonNull(position) : sequence(saved);
    if (at >= tree.size()) {
      throw Failure.error(
          "event " + at + " is not in the checkpoint, which ends at position " + (tree.size() - 1));
    }
    byte[] body = saved == null ? fetch(remote, at) : saved;
    Hash leaf = Hash.ofLeaf(body);
    List<Hash> path =
        remote.hashes(
            remote.route("proofs", "inclusion").with("position", at).with("size", tree.size()));
    if (!Proofs.includes(tree, at, leaf, path)) {
      throw Failure.error(
          "event " + at + " is not the one that was signed",
          "It has been altered, or the hashes that the log keeps for its proof have. `shareledger verify` tells which.");
    }
    show(
        Json.object(
            "position",
            at,
            "size",
            tree.size(),
            "leafHash",
            leaf.toString(),
            "hashes",
            texts(path),
            "checkpoint",
            note.toString()),
        List.of(
            EventLine.of(Json.parse(body), output.isWide()),
            "Proved: event " + at + " is in " + Pinned.describe(tree, signer)));
  }

  private byte[] read(Path file) {
    try (InputStream raw = inputs.open(file);
        InputStream in = SavedText.open(raw)) {
      ExportLines lines = new ExportLines(in);
      byte[] line = lines.next();
      if (line == null || lines.next() != null) {
        throw new IllegalArgumentException("it must hold exactly one line, as an export has it");
      }
      return line;
    } catch (IllegalArgumentException e) {
      throw Failure.error(file + " is not an event: " + e.getMessage());
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  private long sequence(byte[] saved) {
    String sequence = Json.parse(saved).text("sequence");
    if (!sequence.matches("0*[0-9]{1,18}")) {
      throw Failure.error(event + " is not an event: it has no sequence");
    }
    return Long.parseLong(sequence);
  }

  private static byte[] fetch(Remote remote, long at) throws IOException {
    try (Incoming lines =
        new Incoming(
            remote.client(),
            remote.route("export").with("fromPosition", at).with("size", at + 1))) {
      byte[] body = lines.next();
      if (body == null) {
        throw Failure.error("event " + at + " is missing from the log");
      }
      return body;
    } catch (Incoming.BrokenOff e) {
      throw Failure.unavailable("event " + at + " did not arrive: " + e.getMessage());
    } catch (Failure failure) {
      throw failure.sentence().endsWith("(Forbidden)")
          ? failure.withDetail("`shareledger evidence` proves the events of your own namespaces.")
          : failure;
    }
  }

  private void consistency(
      Remote remote, Checkpoint older, SignedCheckpoint note, VerifierKey signer) {
    Checkpoint newer = note.checkpoint();
    if (older.size() > newer.size()) {
      throw Failure.error(
          since + " has " + older.size() + " events, and the later checkpoint only " + newer.size(),
          checkpoint == null
              ? "The log has lost events that it had signed."
              : "Are --since and --checkpoint the wrong way round?");
    }
    List<Hash> proof =
        remote.hashes(
            remote
                .route("proofs", "consistency")
                .with("from", older.size())
                .with("to", newer.size()));
    if (!Proofs.isConsistent(older, newer, proof)) {
      throw Failure.error(
          "the log does not continue " + since,
          "Its first "
              + older.size()
              + " events have been rewritten, or its stored hashes have. Keep both checkpoints.");
    }
    show(
        Json.object(
            "from",
            older.size(),
            "to",
            newer.size(),
            "hashes",
            texts(proof),
            "checkpoint",
            note.toString()),
        List.of(
            "Proved: the "
                + older.size()
                + " events of "
                + since
                + " are the start of "
                + Pinned.describe(newer, signer)));
  }

  private void show(Json proof, List<String> forPeople) {
    output.printer(terminal, true).add(proof, "proof", () -> forPeople.forEach(terminal::print));
  }

  private static List<String> texts(List<Hash> hashes) {
    return hashes.stream().map(Hash::toString).toList();
  }
}
