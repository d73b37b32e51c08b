package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.inventory.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something asked of one cluster. Its input has been parsed and validated on its own already. */
public sealed interface Command {
  /** Creates the cluster unless it exists. */
  record CreateCluster(Precondition precondition) implements Command {}

  /** Creates or replaces objects, all or none. A precondition binds each of them. */
  record ApplyObjects(List<Manifest> manifests, Precondition precondition) implements Command {
    public ApplyObjects {
      manifests = List.copyOf(manifests);
    }
  }

  /** Deletes an applied object. */
  record DeleteObject(Kind kind, String name, Precondition precondition) implements Command {}

  /** Allocates a claim now, on one node if that is given. */
  record AllocateClaim(ClaimDraft claim, @Nullable String node, Precondition precondition)
      implements Command {}

  /** Frees a claim's shares and forgets the claim. */
  record ReleaseClaim(String namespace, String name, Precondition precondition)
      implements Command {}

  /** Stops new grants or lets them go on, in one namespace or for null in the whole cluster. */
  record SetFreeze(@Nullable String namespace, boolean frozen, Precondition precondition)
      implements Command {}

  /** Puts on record what an operator has done elsewhere. */
  record RecordAction(OperatorActed action) implements Command {}
}
