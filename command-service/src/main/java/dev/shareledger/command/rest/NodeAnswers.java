package dev.shareledger.command.rest;

import dev.shareledger.command.writer.Submission;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.node.Brake;
import dev.shareledger.domain.share.Life;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.driver.AssignmentWriter;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.store.log.Answer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The outcomes of commands on nodes and single shares, as statuses and bodies. */
record NodeAnswers(boolean dryRun) implements Submission.Wording {

  @Override
  public Answer of(Outcome outcome, long position) {
    if (outcome instanceof Outcome.NodeStands node) {
      return ok(
          position,
          node.changed(),
          out -> {
            out.writeStringProperty("node", node.node());
            AssignmentWriter.watch(out, node.watch());
            out.writeNumberProperty("shares", node.shares());
            Output.listUnlessEmpty(out, "freed", node.freed());
          });
    } else if (outcome instanceof Outcome.ShareStands share) {
      Life life = share.life();
      return ok(
          position,
          share.changed(),
          out -> {
            out.writeStringProperty("id", share.id());
            out.writeBooleanProperty("known", life != null);
            if (life != null) {
              out.writeStringProperty("state", life.state().toString());
              out.writeNumberProperty("generation", life.generation());
              Output.flagIfTrue(out, "freed", life.freed());
            }
          });
    } else if (outcome instanceof Outcome.ReclaimingStands reclaiming) {
      return ok(position, reclaiming.changed(), out -> brake(out, reclaiming.brake()));
    }
    return Answers.failure(outcome, position);
  }

  static void brake(JsonGenerator out, @Nullable Brake brake) {
    out.writeBooleanProperty("halted", brake != null && brake.halted());
    Output.textUnlessNull(out, "since", brake == null ? null : brake.since());
  }

  /** Of a driver's or an operator's command, which may have changed nothing. */
  Answer ok(long position, boolean changed, Consumer<JsonGenerator> properties) {
    return new Answer(
        200,
        position,
        null,
        LedgerJson.write(
            out -> {
              out.writeStartObject();
              properties.accept(out);
              out.writeStringProperty("result", changed ? "recorded" : "unchanged");
              Output.flagIfTrue(out, "dryRun", dryRun);
              out.writeEndObject();
            }));
  }
}
