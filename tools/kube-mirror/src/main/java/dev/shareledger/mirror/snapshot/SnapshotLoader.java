package dev.shareledger.mirror.snapshot;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.mirror.feed.Batch;
import dev.shareledger.mirror.feed.LedgerFeed;
import dev.shareledger.mirror.feed.LedgerLink;
import dev.shareledger.mirror.feed.News;
import dev.shareledger.mirror.objects.MirroredKind;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Loads a file. All of it is read first, so a file that is damaged changes nothing. */
public final class SnapshotLoader {
  private final Terminal terminal;
  private final LedgerLink link;
  private Batch batch = new Batch();
  private long loaded;

  public SnapshotLoader(Terminal terminal, LedgerLink link) {
    this.terminal = terminal;
    this.link = link;
  }

  /** The file {@code -} is standard input. {@code whole} are kinds of which it may have none. */
  public void load(Path file, List<MirroredKind> whole, boolean replace) {
    try (Snapshot snapshot = new Snapshot()) {
      whole.forEach(snapshot::cover);
      read(file, snapshot);
      if (!snapshot.passedOver().isEmpty()) {
        terminal.note(
            "Not kept by a mirror, and left out: "
                + String.join(", ", snapshot.passedOver())
                + ".");
      }
      if (snapshot.objects() == 0) {
        throw Failure.error(
            file + " has no object of a kind that a mirror keeps",
            "docs/mirror.md has the kubectl command that makes a snapshot.");
      }
      for (MirroredKind needed : List.of(MirroredKind.NODE, MirroredKind.POD)) {
        if (!snapshot.kinds().contains(needed)) {
          terminal.note(
              "warning: the snapshot has no "
                  + needed.plural()
                  + ", so findings that need them are left out.");
        }
      }
      if (!snapshot.kinds().contains(MirroredKind.CLAIM)
          && snapshot.kinds().stream()
              .anyMatch(kind -> kind.group().equals(MirroredKind.CLAIM.group()))) {
        terminal.note(
            "warning: the snapshot has no resourceclaims, so any in the ledger stay. If the cluster has none, add --kinds resourceclaims.");
      }
      List<String> warnings = new ArrayList<>();
      LedgerFeed feed = new LedgerFeed(link, snapshot.source(), replace, warnings::add);
      try {
        send(snapshot, feed);
      } catch (LedgerFeed.Over over) {
        throw Failure.error("the ledger has lost the first part of the snapshot", "Load it again.");
      } finally {
        warnings.forEach(terminal::note);
      }
      terminal.print(
          String.format(
              Locale.ROOT,
              "cluster/%s mirrored: %,d objects, %,d events%s",
              link.cluster(),
              loaded,
              feed.events(),
              feed.unreadable() == 0
                  ? ""
                  : String.format(Locale.ROOT, ", %,d unreadable", feed.unreadable())));
    }
  }

  private void read(Path file, Snapshot snapshot) {
    boolean piped = file.toString().equals("-");
    try (Progress progress = new Progress(terminal, "Reading bytes");
        InputStream in = piped ? terminal.in() : new FileInputStream(file.toFile())) {
      long size = piped ? 0 : Files.size(file);
      SnapshotFile.read(
          new FilterInputStream(in) {
            private long done;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
              int count = super.read(into, offset, length);
              done += Math.max(0, count);
              progress.update(done, size);
              return count;
            }
          },
          snapshot::add);
    } catch (IOException e) {
      throw Failure.error(
          "--snapshot: cannot read "
              + (e instanceof FileNotFoundException ? "" : file + ": ")
              + e.getMessage());
    } catch (Failure failure) {
      throw failure.about(piped ? "standard input" : file.toString());
    }
  }

  private void send(Snapshot snapshot, LedgerFeed feed) {
    List<MirroredKind> kinds = snapshot.kinds();
    long total = snapshot.objects();
    try (Progress progress = new Progress(terminal, "Loading objects")) {
      // What is gone goes first, and a holder before what it held.
      for (int at = kinds.size() - 1; at >= 0; at--) {
        News.Listed.covering(kinds.get(at), snapshot.cover(kinds.get(at)).keys())
            .forEach(range -> feed.send(new Batch().add(range)));
      }
      for (MirroredKind kind : kinds) {
        snapshot
            .cover(kind)
            .forEach(
                (key, json) -> {
                  loaded++;
                  if (batch.add(new News.Seen(json, false)).isFull()) {
                    feed.send(batch);
                    batch = new Batch();
                    progress.update(loaded, total);
                  }
                });
      }
      feed.send(batch.current());
      feed.send(new Batch().ended());
      progress.update(loaded, total);
    }
  }
}
