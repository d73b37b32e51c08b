package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.MirrorReadings;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.http.Replies;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Adds to an explanation what a mirror could not judge. */
final class Unjudged {
  private Unjudged() {}

  /** In a problem it stands beside the refusal, and in an object under {@code status.ledger}. */
  static Answer into(Answer answer, MirrorReadings.Caveat caveat) {
    if (caveat.equals(MirrorReadings.Caveat.NONE)
        || (answer.status() >= 400 && answer.status() != 409)) {
      return answer;
    }
    JsonNode body = LedgerJson.MAPPER.readTree(answer.body());
    for (JsonNode each : body.has("items") ? body.get("items").values() : List.of(body)) {
      if ((answer.status() == 409 ? each : each.at("/status/ledger")) instanceof ObjectNode place) {
        if (caveat.fitsOn() != null) {
          place.put("fitsOn", caveat.fitsOn());
        }
        if (!caveat.unjudged().isEmpty()) {
          place.putPOJO("unjudged", caveat.unjudged());
        }
      }
    }
    return new Answer(answer.status(), answer.position(), answer.version(), Replies.json(body));
  }

  /** For a dry run on a mirror. */
  static Submission.Wording around(
      Submission.Wording wording,
      ClusterWriter writer,
      String tenant,
      Function<ClusterState, MirrorReadings.Caveat> reader) {
    MirrorReadings.Caveat caveat = writer.read(tenant, reader).value();
    return (outcome, position) -> into(wording.of(outcome, position), caveat);
  }
}
