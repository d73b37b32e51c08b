package dev.shareledger.domain.cluster;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.freeze.Freezes;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Stamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides freezes and thaws, and what a freeze refuses. */
final class FreezeDecider {
  private FreezeDecider() {}

  static Decision decide(ClusterState state, Command.SetFreeze command, Context context) {
    String namespace = command.namespace();
    Freeze existing = state.freezes().find(namespace);
    String title = namespace == null ? "The cluster's freeze" : "The freeze of " + namespace;
    Outcome stale =
        existing == null
            ? command.precondition().checkAbsent(title)
            : command.precondition().check(title, null, existing.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    if (command.frozen() == (existing != null)) {
      return Decision.unchanged(new Outcome.FreezeSet(namespace, existing, false));
    }
    if (existing != null) {
      return Decision.of(new GrantsThawed(namespace), new Outcome.FreezeSet(namespace, null, true));
    }
    if (namespace != null && state.freezes().size() >= Freezes.MAX) {
      String detail =
          "\""
              + namespace
              + "\" would pass the limit of "
              + Freezes.MAX
              + " freezes; freeze the cluster";
      return Decision.unchanged(new Outcome.Invalid(List.of(new FieldError("namespace", detail))));
    }
    Stamp stamp = state.next(context.now());
    Freeze freeze = new Freeze(namespace, stamp.time(), stamp.position());
    return Decision.of(new GrantsFrozen(namespace), new Outcome.FreezeSet(namespace, freeze, true));
  }

  /** Why a namespace can be granted nothing now, or null if it can. */
  static @Nullable Refusal refusal(ClusterState state, String namespace) {
    Freeze freeze = state.freezes().binding(namespace);
    return freeze == null
        ? null
        : Refusal.of(
            Reason.FROZEN,
            Freezes.title(freeze.namespace())
                + " has been frozen since "
                + freeze.since()
                + " (event "
                + freeze.version()
                + "). Nothing new is granted until an operator thaws it.");
  }
}
