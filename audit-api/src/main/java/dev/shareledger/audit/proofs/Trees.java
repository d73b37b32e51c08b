package dev.shareledger.audit.proofs;

import dev.shareledger.audit.query.AuditDatabase;
import dev.shareledger.audit.query.Polling;
import dev.shareledger.ledger.proof.Prover;
import dev.shareledger.store.log.Checkpoints;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds the tree that a request is about, and waits for its checkpoint if need be. */
@Component
final class Trees {
  private static final Duration PATIENCE = Duration.ofSeconds(5);
  private static final Duration USUAL_LAG = Duration.ofSeconds(2);

  private final EventLog log;
  private final Checkpoints checkpoints;

  Trees(AuditDatabase database) {
    log = new EventLog(database.pool());
    checkpoints = new Checkpoints(database.pool());
  }

  ClusterHead head(String cluster) {
    return log.head(cluster).orElseThrow(() -> Problem.noCluster(cluster));
  }

  Prover prover(ClusterHead cluster) {
    return log.prover(cluster.id());
  }

  /** Every verifier key that has signed for the cluster, oldest first. */
  List<String> keys(ClusterHead cluster) {
    return checkpoints.keys(cluster.id()).stream().map(Checkpoints.Key::key).toList();
  }

  /** The newest checkpoint, once it covers a position. */
  Signed covering(ClusterHead cluster, long position, HttpServletResponse response) {
    Signed signed = poll(cluster, position, PATIENCE);
    if (signed != null && signed.position() >= position) {
      return signed;
    }
    response.setHeader(Replies.POSITION, Long.toString(signed == null ? -1 : signed.position()));
    long end = head(cluster.name()).position();
    throw new Problem(
        503,
        "CheckpointBehind",
        (signed == null
                ? "No checkpoint has been signed yet. "
                : "The newest checkpoint ends at position "
                    + signed.position()
                    + ", not yet at "
                    + position
                    + ". ")
            + (end < position
                ? "The log itself ends at " + end + "."
                : "Nothing is signed while Kafka is away or the log is damaged; see the cluster's status."));
  }

  /** The same, but first gives the signer its usual time to cover all that is committed. */
  Signed fresh(ClusterHead cluster, long position, HttpServletResponse response) {
    Signed signed =
        position < cluster.position() ? poll(cluster, cluster.position(), USUAL_LAG) : null;
    return signed != null && signed.position() >= position
        ? signed
        : covering(cluster, position, response);
  }

  /**
   * Accepts a size that the caller has named: it need not be signed, but must have been reached.
   */
  long named(
      ClusterHead cluster,
      String parameter,
      long size,
      long atLeast,
      HttpServletResponse response) {
    ClusterHead now = atLeast < 0 ? cluster : covering(cluster, atLeast, response).cluster();
    // A head row that has been set back must not hide rows that were signed.
    if (size > now.size()
        && size > head(now.name()).size()
        && size > checkpoints.latest(now).map(Checkpoints.Served::size).orElse(0L)) {
      throw Problem.invalid(parameter, size + " is more than the log's " + now.size() + " events");
    }
    return size;
  }

  /** Holds no connection between its tries. Null if nothing has been signed. */
  private @Nullable Signed poll(ClusterHead first, long position, Duration patience) {
    Polling polling = new Polling(patience);
    ClusterHead cluster = first;
    while (true) {
      Checkpoints.Served newest = checkpoints.latest(cluster).orElse(null);
      if ((newest != null && newest.size() > position) || polling.isOver()) {
        return newest == null ? null : new Signed(cluster, newest);
      }
      if (!polling.pause()) {
        throw Problem.unavailable("This service is stopping. Try again.");
      }
      // The origin may change meanwhile.
      cluster = head(first.name());
    }
  }
}
