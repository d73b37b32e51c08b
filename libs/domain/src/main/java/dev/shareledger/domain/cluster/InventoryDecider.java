package dev.shareledger.domain.cluster;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Decides changes to the applied objects. None of them touches a live share. */
final class InventoryDecider {
  private static final int MAX_ERRORS = 100;

  private InventoryDecider() {}

  /** Judges each object against the state plus the batch's earlier objects. */
  static Decision apply(ClusterState state, Command.ApplyObjects command, Context context) {
    Inventory earlier = new Inventory();
    Stamp first = state.next(context.now());
    List<Event> events = new ArrayList<>();
    List<Outcome.Change> changes = new ArrayList<>();
    List<FieldError> errors = new ArrayList<>();
    for (Manifest manifest : command.manifests()) {
      InventoryObject object = manifest.object();
      Stored<?> inBatch = earlier.find(object.kind(), object.name());
      Stored<?> current =
          inBatch == null ? state.inventory().find(object.kind(), object.name()) : inBatch;
      String title = object.kind() + " " + object.name();
      Outcome stale =
          current == null
              ? command.precondition().checkAbsent(title)
              : command.precondition().check(title, current.uid(), current.version());
      if (stale != null) {
        return Decision.unchanged(stale);
      }
      Stored<?> same =
          current != null && (manifest.uid() == null || manifest.uid().equals(current.uid()))
              ? current
              : null;
      if (same != null && same.object().equals(object)) {
        changes.add(new Outcome.Change(Outcome.Result.UNCHANGED, same.version()));
        continue;
      }
      if (same != null
          && same.object() instanceof ResourceSlice before
          && object instanceof ResourceSlice after) {
        checkImmutable(before, after, manifest.source(), errors);
      }
      String uid =
          same == null
              ? Objects.requireNonNullElseGet(manifest.uid(), context.newId())
              : same.uid();
      long position = first.position() + events.size();
      events.add(new ObjectApplied<>(uid, object));
      earlier.put(new Stored<>(object, uid, first.time(), position));
      changes.add(
          new Outcome.Change(
              same == null ? Outcome.Result.CREATED : Outcome.Result.CONFIGURED, position));
    }
    warnOfMissingNodes(command.manifests(), changes, state.inventory(), earlier);
    return errors.isEmpty()
        ? new Decision(events, new Outcome.Applied(changes))
        : Decision.unchanged(new Outcome.Invalid(errors.stream().limit(MAX_ERRORS).toList()));
  }

  /** Runs last, since a node may come after its slices in the batch. */
  private static void warnOfMissingNodes(
      List<Manifest> manifests, List<Outcome.Change> changes, Inventory before, Inventory batch) {
    for (int i = 0; i < manifests.size(); i++) {
      if (manifests.get(i).object() instanceof ResourceSlice slice
          && before.find(Kind.NODE, slice.nodeName()) == null
          && batch.find(Kind.NODE, slice.nodeName()) == null) {
        String warning =
            "its devices cannot be allocated until Node " + slice.nodeName() + " is applied";
        changes.set(
            i, new Outcome.Change(changes.get(i).result(), changes.get(i).version(), warning));
      }
    }
  }

  private static void checkImmutable(
      ResourceSlice before, ResourceSlice after, String source, List<FieldError> errors) {
    BiConsumer<String, Function<ResourceSlice, String>> check =
        (field, value) -> {
          if (!value.apply(before).equals(value.apply(after))) {
            String detail =
                "cannot change from \""
                    + value.apply(before)
                    + "\" to \""
                    + value.apply(after)
                    + "\"; delete the slice first";
            errors.add(new FieldError(field, detail, source));
          }
        };
    check.accept("spec.driver", ResourceSlice::driver);
    check.accept("spec.pool.name", slice -> slice.pool().name());
    check.accept("spec.nodeName", ResourceSlice::nodeName);
  }

  static Decision delete(ClusterState state, Command.DeleteObject command) {
    String title = command.kind() + " " + command.name();
    Stored<?> stored = state.inventory().find(command.kind(), command.name());
    if (stored == null) {
      return Decision.unchanged(new Outcome.NotFound(title + " has not been applied."));
    }
    Outcome stale = command.precondition().check(title, stored.uid(), stored.version());
    if (stale != null) {
      return Decision.unchanged(stale);
    }
    // Kubernetes would delete the claims too. Capacity that is in use is never freed in passing
    // here.
    List<Claim> live =
        command.kind() == Kind.NAMESPACE
            ? state.claims().page(command.name(), "", 1).items()
            : List.of();
    if (!live.isEmpty()) {
      Refusal refusal =
          Refusal.of(
              Reason.NAMESPACE_IN_USE,
              title
                  + " still holds claims, such as "
                  + live.get(0).name()
                  + ". Release them first.");
      return Decision.of(
          new DeletionRefused(command.kind(), command.name(), refusal),
          new Outcome.Refused(refusal));
    }
    return Decision.of(
        new ObjectDeleted<>(stored.uid(), stored.object()), new Outcome.Deleted(stored));
  }
}
