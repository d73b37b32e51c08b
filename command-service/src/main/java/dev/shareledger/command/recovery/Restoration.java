package dev.shareledger.command.recovery;

import dev.shareledger.command.witness.Origins;
import dev.shareledger.command.witness.Standing;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.Lease;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.web.problem.Problem;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills an empty log from an export, or completes one that has lost its tail. */
record Restoration(WriterStorage storage, Witness witness, Recoveries recoveries) {
  /** An administrator's request. The key has signed the checkpoint. */
  record Order(Attribution who, SignedCheckpoint signed, VerifierKey key, boolean dryRun) {}

  /** Returns whether there is anything to write. That goes on after the export has been checked. */
  boolean start(String cluster, Order order, InputStream export) {
    Mending mending = recoveries.hold(cluster, LogState.RESTORING);
    Upload upload = null;
    boolean handedOn = false;
    try {
      Checkpoint checkpoint = order.signed().checkpoint();
      Finding finding = Finding.examine(storage, witness, cluster).orElse(null);
      SealedHead head =
          finding != null
              ? finding.head()
              : new SealedHead(new ClusterHead(0, cluster, "", 0), TreeHead.EMPTY);
      boolean written =
          head.tree().size() >= checkpoint.size()
              && Standing.holds(head, checkpoint, storage.log());
      if (written && !brokeOffAtTheEnd(finding, checkpoint)) {
        return false;
      }
      if (!written) {
        requireRoom(finding, checkpoint);
      }
      if (!witness.ask()) {
        throw Problem.unavailable(
            "Kafka, which could know of later events, does not answer. Try again.");
      }
      upload = new Upload(order.signed(), head);
      // Checking counts as the first half of the work.
      upload.read(export, count -> mending.progress(count / 2, checkpoint.size()));
      if (!order.dryRun()) {
        Lease lease = lease(head, mending);
        Upload checked = upload;
        recoveries.carryOn(cluster, mending, () -> write(checked, lease, order, mending));
        handedOn = true;
      }
      return true;
    } finally {
      if (!handedOn) {
        recoveries.release(cluster, mending);
        Stream.ofNullable(upload).forEach(Upload::close);
      }
    }
  }

  private void requireRoom(@Nullable Finding finding, Checkpoint checkpoint) {
    long size = finding == null ? 0 : finding.head().tree().size();
    if (finding != null
        && size > 0
        && (finding.verdict() == Finding.Verdict.WHOLE || size >= checkpoint.size())) {
      throw new Problem(
          409,
          "AlreadyExists",
          "The cluster has " + size + " events of its own. Restore into an empty database.");
    }
  }

  /** The one event more is that of the new origin. */
  private static boolean brokeOffAtTheEnd(@Nullable Finding finding, Checkpoint checkpoint) {
    return finding != null
        && finding.verdict() == Finding.Verdict.UNWITNESSED
        && finding.found().isUnsettled()
        && finding.head().tree().size() <= checkpoint.size() + 1;
  }

  private Lease lease(SealedHead expected, Mending mending) {
    String cluster = expected.cluster().name();
    Writers.prepareHead(storage, cluster);
    Lease lease = mending.acquire(storage.leases(), cluster);
    if (!lease.tree().equals(expected.tree())) {
      throw Problem.unavailable(
          "The cluster has changed while the export was being checked. Try again.");
    }
    storage.heads().unsettle(lease.cluster().id());
    return lease;
  }

  private void write(Upload upload, Lease lease, Order order, Mending mending) {
    try (upload) {
      ClusterHead head = lease.cluster();
      Checkpoint checkpoint = order.signed().checkpoint();
      String origin = newOrigin(head, checkpoint);
      Graft graft = new Graft(storage, lease, origin);
      upload.forEach(
          body -> {
            graft.add(body, EventReader.CURRENT.read(body));
            mending.progress((checkpoint.size() + graft.tree().size()) / 2, checkpoint.size());
          });
      if (origin != null) {
        String previous = head.size() > checkpoint.size() ? head.origin() : upload.lastOrigin();
        graft.record(
            order.who(),
            List.of(
                new OriginChanged(
                    OriginChanged.Cause.RESTORED,
                    previous,
                    checkpoint.size(),
                    order.signed().toString())));
      }
      storage.checkpoints().addKey(head.id(), order.key(), checkpoint.size());
      graft.finish();
      storage
          .actions()
          .add(
              head.id(),
              "Restore",
              Map.of("size", Long.toString(checkpoint.size()), "key", order.key().toString()),
              order.who());
      if (origin != null) {
        storage.heads().find(head.name()).ifPresent(storage.heads()::settle);
      }
    }
  }

  /**
   * Null if Kafka knows how the log went on. Otherwise later checkpoints may exist under the old
   * origin, and going on under it could contradict them.
   */
  private @Nullable String newOrigin(ClusterHead head, Checkpoint restored) {
    List<String> earlier = new ArrayList<>(List.of(head.origin(), restored.origin()));
    SignedCheckpoint published = witness.of(head.name());
    if (published != null) {
      Checkpoint known = published.checkpoint();
      if (witness.vouchesFor(head.name(), known.origin())
          && (known.equals(restored)
              || Standing.isAhead(known, restored.origin(), restored.size()))) {
        return null;
      }
      earlier.add(known.origin());
    }
    return Origins.after(storage.settings().origin(), head.name(), earlier);
  }
}
