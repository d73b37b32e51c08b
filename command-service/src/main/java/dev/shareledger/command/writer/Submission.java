package dev.shareledger.command.writer;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.store.log.Answer;

/**
 * A command on its way to a writer.
 *
 * @param tenant whose turn it takes in the queue; empty for the cluster's own
 * @param hashes the key is null for a dry run, which neither uses one up nor is answered from one
 */
public record Submission(
    String tenant,
    Command command,
    boolean dryRun,
    Attribution attribution,
    CommandEnd hashes,
    Wording wording) {
  /**
   * Puts an outcome into words. That happens before the commit, since the answer is stored with its
   * key.
   */
  public interface Wording {
    Answer of(Outcome outcome, long position);
  }

  /** What the caller is told, and whether an earlier request with its key was told so first. */
  public record Receipt(Answer answer, boolean replayed) {}
}
