package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.http.Replies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Words a command's answer again from its events, for a retry whose stored answer was lost with the
 * database. An apply's answer then lists only the objects that it changed.
 */
public final class Recall {
  private final List<Answers.Item> applied = new ArrayList<>();
  private @Nullable Stored<?> deleted;

  /** Takes each event of a command, with the state before it. */
  public void note(RecordedEvent recorded, ClusterState before) {
    if (recorded.event() instanceof ObjectApplied<?> event) {
      InventoryObject object = event.object();
      Stored<?> old = before.inventory().find(object.kind(), object.name());
      Outcome.Result result =
          old == null || !old.uid().equals(event.uid())
              ? Outcome.Result.CREATED
              : Outcome.Result.CONFIGURED;
      applied.add(
          new Answers.Item(
              object.kind().toString(),
              null,
              object.name(),
              result.toString(),
              Long.toString(recorded.position()),
              null));
    } else if (recorded.event() instanceof ObjectDeleted<?> event) {
      deleted = before.inventory().find(event.object().kind(), event.object().name());
    }
  }

  /** Takes the command's last event, with the state after it. */
  public Answer answer(RecordedEvent last, ClusterState after) {
    Event event = last.event();
    long position = last.position();
    if (event instanceof ShareAllocated allocated) {
      return Answers.ofClaim(false)
          .of(new Outcome.Allocated(allocated.toClaim(last.envelope().stamp()), true), position);
    } else if (event instanceof ShareReleased released) {
      return Answers.ofReleased(released, position);
    } else if (event instanceof ClaimRefused refused) {
      return Answers.failure(new Outcome.Refused(refused.refusal()), position);
    } else if (event instanceof DeletionRefused refused) {
      return Answers.failure(new Outcome.Refused(refused.refusal()), position);
    } else if (event instanceof ObjectApplied) {
      return Answers.ofItems(
          applied, position, applied.size() == 1 ? Long.valueOf(position) : null);
    } else if (event instanceof ObjectDeleted) {
      return Answers.ofDeletion(new Outcome.Deleted(requireNonNull(deleted)), position);
    } else if (event instanceof ClusterCreated) {
      return Answers.ofCluster(last.envelope().cluster(), last.envelope().origin())
          .of(new Outcome.ClusterReady(requireNonNull(after.info()), true), position);
    } else if (event instanceof GrantsFrozen frozen) {
      return FreezeRoutes.wording(false)
          .of(
              new Outcome.FreezeSet(
                  frozen.namespace(), after.freezes().find(frozen.namespace()), true),
              position);
    } else if (event instanceof GrantsThawed thawed) {
      return FreezeRoutes.wording(false)
          .of(new Outcome.FreezeSet(thawed.namespace(), null, true), position);
    }
    // The ledger's own commands, whose answers nobody reads.
    return new Answer(200, position, null, Replies.json(Map.of()));
  }

  /** Makes ready for the next command. */
  public void clear() {
    applied.clear();
    deleted = null;
  }
}
