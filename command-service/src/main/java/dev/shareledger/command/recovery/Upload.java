package dev.shareledger.command.recovery;

import dev.shareledger.command.writer.Loader;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.format.ExportLines;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.web.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** An export that has been checked whole against its checkpoint, and waits in a temporary file. */
final class Upload implements AutoCloseable {
  private static final long MAX_BYTES = 256L << 30;

  private final Spool spool = new Spool();
  private final SignedCheckpoint signed;
  private final SealedHead existing;
  private String lastOrigin = "";

  /** Only the events that follow the existing head are kept. */
  Upload(SignedCheckpoint signed, SealedHead existing) {
    this.signed = signed;
    this.existing = existing;
  }

  /** Throws a problem unless these are the checkpoint's events, and all of them replay. */
  void read(InputStream export, LongConsumer onEvent) {
    Checkpoint checkpoint = signed.checkpoint();
    ExportLines lines = new ExportLines(export);
    ClusterState state = new ClusterState();
    TreeHead tree = TreeHead.EMPTY;
    long bytes = 0;
    boolean endsCommand = false;
    try {
      for (byte[] body = lines.next(); body != null; body = lines.next()) {
        bytes += body.length;
        if (bytes > MAX_BYTES) {
          throw Problem.tooLarge("The export is larger than the limit of " + MAX_BYTES + " bytes.");
        }
        if (tree.size() == checkpoint.size()) {
          throw faulty("has more than the checkpoint's " + checkpoint.size() + " events");
        }
        RecordedEvent event = EventReader.CURRENT.read(body);
        requireNext(tree, event);
        Loader.apply(state, event);
        tree = keep(tree, body);
        lastOrigin = event.envelope().origin();
        endsCommand = event.envelope().end() != null;
        onEvent.accept(tree.size());
      }
    } catch (IOException e) {
      throw Problem.unreadable("The export did not arrive whole.");
    } catch (CancellationException e) {
      // It is an IllegalStateException too, but no fault of the export.
      throw Problem.unavailable("This service is stopping. Try again.");
    } catch (IllegalArgumentException | IllegalStateException | EventReader.UnreadableException e) {
      throw faulty("at line " + lines.line() + ": " + e.getMessage());
    }
    if (tree.size() < checkpoint.size()) {
      throw faulty("has " + tree.size() + " events, and the checkpoint " + checkpoint.size());
    }
    if (!tree.root().equals(checkpoint.root()) || !endsCommand) {
      throw faulty("does not hash to the checkpoint's root, or ends within a command");
    }
  }

  private void requireNext(TreeHead tree, RecordedEvent event) {
    String cluster = event.envelope().cluster();
    if (!cluster.equals(existing.cluster().name())) {
      throw faulty(
          "is of cluster "
              + Problem.quoted(cluster)
              + ", and can be restored only under that name");
    }
    if (event.position() != tree.size()) {
      throw faulty("has event " + event.position() + " in the place of event " + tree.size());
    }
    if (!Objects.equals(event.envelope().previous(), tree.lastLeaf())) {
      throw faulty(
          "has an event "
              + tree.size()
              + " that does not follow the one before it: one of them was edited");
    }
  }

  private TreeHead keep(TreeHead before, byte[] body) {
    TreeHead tree = before.append(body).head();
    if (tree.size() > existing.tree().size()) {
      spool.add(body);
    } else if (tree.size() == existing.tree().size() && !tree.equals(existing.tree())) {
      throw faulty(
          "does not begin with the "
              + tree.size()
              + " events that the database has of this cluster; restore it into an empty database");
    }
    return tree;
  }

  private static Problem faulty(String detail) {
    return Problem.invalid("export", detail);
  }

  /** The source of the last event. */
  String lastOrigin() {
    return lastOrigin;
  }

  void forEach(Consumer<byte[]> reader) {
    spool.forEach(reader);
  }

  @Override
  public void close() {
    spool.close();
  }
}
