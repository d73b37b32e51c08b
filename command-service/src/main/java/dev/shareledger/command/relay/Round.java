package dev.shareledger.command.relay;

import static java.util.Objects.requireNonNull;

import dev.shareledger.command.witness.Seals;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.SealedHead;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/**
 * Publishes a page of each of some clusters. Checkpoints go to Kafka first, so that it never holds
 * an event that its newest checkpoint does not cover, and are served last.
 */
record Round(EventLog log, Seals seals, Witness witness, Signer signer, Publisher publisher) {
  /** Returns how many events Kafka has acknowledged. */
  long run(Map<Track, Track.Page> pages) throws ExecutionException, InterruptedException {
    Map<Track, SignedCheckpoint> announced = new HashMap<>();
    for (Track track : pages.keySet()) {
      if (track.signed() == null) {
        SealedHead head = track.target();
        SignedCheckpoint signed = signer.sign(head);
        publisher.send(seals.checkpoint(head.cluster().name(), signed));
        announced.put(track, signed);
      }
    }
    publisher.confirm();
    announced.forEach(
        (track, signed) -> {
          track.announced(signed);
          witness.note(track.target().cluster().name(), signed);
        });
    long count = 0;
    for (Map.Entry<Track, Track.Page> each : pages.entrySet()) {
      String cluster = each.getKey().target().cluster().name();
      Track.Page page = each.getValue();
      for (int i = 0; i < page.events().size(); i++, count++) {
        publisher.send(seals.event(cluster, page.events().get(i).body(), page.leaves().get(i)));
      }
    }
    publisher.confirm();
    pages.forEach(this::finish);
    return count;
  }

  private void finish(Track track, Track.Page page) {
    if (track.advance(page)) {
      ClusterHead cluster = track.target().cluster();
      // The database may have been restored since, and have given this id to another cluster.
      if (track.isNew() && log.head(cluster.name()).filter(track::isOf).isPresent()) {
        signer.introduce(cluster);
      }
      signer.serve(cluster, requireNonNull(track.signed()));
      track.served();
    }
  }
}
