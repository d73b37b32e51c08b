package dev.shareledger.command.relay;

import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.SigningKey;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.store.log.Actions;
import dev.shareledger.store.log.Checkpoints;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.SealedHead;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signs checkpoints, and stores them for audit-api to serve. */
final class Signer {
  private static final Logger LOG = LoggerFactory.getLogger(Signer.class);

  private final List<SigningKey> keys;
  private final Checkpoints checkpoints;
  private final Actions actions;

  Signer(WriterStorage storage) {
    keys = storage.settings().signingSecrets().stream().map(SigningKey::of).toList();
    checkpoints = storage.checkpoints();
    actions = storage.actions();
  }

  SignedCheckpoint sign(SealedHead head) {
    return SignedCheckpoint.sign(head.checkpoint(), keys);
  }

  /** Whether a checkpoint bears exactly today's keys. */
  boolean isCurrent(SignedCheckpoint signed) {
    String origin = signed.checkpoint().origin();
    return signed.keyIds().equals(keys.stream().map(key -> key.verifier(origin).id()).toList());
  }

  /** Lists the keys under a cluster's origin, and puts a change of key on record. */
  void introduce(ClusterHead cluster) {
    for (SigningKey key : keys.subList(1, keys.size())) {
      checkpoints.addKey(cluster.id(), key.verifier(cluster.origin()), cluster.size());
    }
    VerifierKey current = keys.get(0).verifier(cluster.origin());
    // The operator's copy to hand to auditors, which has not passed through the database.
    LOG.info("Signing cluster {} with the key {}", cluster.name(), current);
    if (checkpoints.addKey(cluster.id(), current, cluster.size())
        && checkpoints.latest(cluster).isPresent()) {
      actions.add(cluster.id(), "RotateKey", Map.of("key", current.toString()), Attribution.LEDGER);
    }
  }

  /** Call this once Kafka has acknowledged the checkpoint and all of its events. */
  void serve(ClusterHead cluster, SignedCheckpoint signed) {
    checkpoints.save(cluster.id(), signed);
  }
}
