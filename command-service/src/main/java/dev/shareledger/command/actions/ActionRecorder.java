package dev.shareledger.command.actions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.Actions;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.Threads;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves waiting actions into their logs. An action's id is its key, so each is recorded once. */
public final class ActionRecorder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ActionRecorder.class);
  private static final Duration PAUSE = Duration.ofMillis(500);

  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(Threads.named("actions"));
  private final Actions actions;
  private final Writers writers;
  private final String replica;

  public ActionRecorder(WriterStorage storage, Writers writers) {
    this.actions = storage.actions();
    this.writers = writers;
    this.replica = storage.leases().replica();
    Threads.repeat(thread, PAUSE, "record operators' actions", this::recordAll);
  }

  private void recordAll() {
    Set<String> unavailable = new HashSet<>();
    for (Actions.Pending action : actions.pending(replica)) {
      try {
        if (!unavailable.contains(action.cluster())) {
          record(action);
        }
      } catch (Problem problem) {
        // Its later actions wait too, so that they stay in order.
        unavailable.add(action.cluster());
        LOG.debug("Cluster {} cannot record an action yet", action.cluster(), problem);
      }
    }
  }

  private void record(Actions.Pending action) {
    // No caller's key can hash to this, since a subject is not empty.
    Hash key = Hash.of(("\0action\0" + action.id()).getBytes(UTF_8));
    writers
        .of(action.cluster())
        .submitInPassing(
            new Submission(
                "",
                new Command.RecordAction(action.event()),
                false,
                action.who(),
                new CommandEnd(key, key),
                (outcome, position) -> new Answer(200, position, null, new byte[0])));
    actions.remove(action);
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }
}
