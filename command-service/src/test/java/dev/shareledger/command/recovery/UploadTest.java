package dev.shareledger.command.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.EventWriter;
import dev.shareledger.ledger.proof.Checkpoint;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.SealedHead;
import dev.shareledger.web.problem.Problem;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class UploadTest {
  private static final String ORIGIN = "ledger.example/prod/0a1b2c3d";

  @Test
  void aServiceThatStopsDoesNotBlameTheExport() {
    byte[] event = firstEvent();
    Checkpoint checkpoint = Checkpoint.of(ORIGIN, TreeHead.EMPTY.append(event).head());
    // The route has checked the signature by now, so any will do.
    SignedCheckpoint signed =
        SignedCheckpoint.parse(checkpoint.text() + "\n\u2014 " + ORIGIN + " AAAAAAAA\n");
    SealedHead empty = new SealedHead(new ClusterHead(0, "prod", "", 0), TreeHead.EMPTY);
    LongConsumer stopping =
        count -> {
          throw new CancellationException();
        };

    try (Upload upload = new Upload(signed, empty)) {
      assertThatThrownBy(() -> upload.read(new ByteArrayInputStream(event), stopping))
          .isInstanceOfSatisfying(
              Problem.class, problem -> assertThat(problem.status()).isEqualTo(503));
    }
  }

  private static byte[] firstEvent() {
    return EventWriter.write(
        new Envelope(
            "event",
            ORIGIN,
            "prod",
            new Stamp(0, Instant.parse("2026-03-03T14:00:00Z")),
            Attribution.LEDGER,
            "command",
            null,
            new CommandEnd(null, Hash.of())),
        EventData.of(new ClusterCreated(Decider.AUTHORITY, Map.of())));
  }
}
