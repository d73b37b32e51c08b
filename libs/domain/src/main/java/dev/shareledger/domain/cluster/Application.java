package dev.shareledger.domain.cluster;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.value.Stamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One apply in progress: the events so far, and the objects as they will stand. */
final class Application {
  private final ClusterState state;
  private final Stamp first;
  private final Inventory batch = new Inventory();
  private final List<Event> events = new ArrayList<>();
  private final List<Outcome.Change> changes = new ArrayList<>();
  private final List<FieldError> errors = new ArrayList<>();

  Application(ClusterState state, Context context) {
    this.state = state;
    this.first = state.next(context.now());
  }

  ClusterState state() {
    return state;
  }

  /** Only what this apply has changed. */
  Inventory batch() {
    return batch;
  }

  /** Whichever of the state and the batch has an object's newest version. */
  Inventory holderOf(Kind kind, String key) {
    return batch.find(kind, key) == null ? state.inventory() : batch;
  }

  @Nullable Stored<?> find(Kind kind, String key) {
    return holderOf(kind, key).find(kind, key);
  }

  Stamp next() {
    return new Stamp(first.position() + events.size(), first.time());
  }

  void record(Event event, Outcome.Result result, @Nullable String warning) {
    changes.add(new Outcome.Change(result, next().position(), warning));
    events.add(event);
  }

  /** For an event that follows from an object, and is no object's own change. */
  void recordSequel(Event event) {
    events.add(event);
  }

  void leave(long version, @Nullable String warning) {
    changes.add(new Outcome.Change(Outcome.Result.UNCHANGED, version, warning));
  }

  void warn(int index, String warning) {
    Outcome.Change change = changes.get(index);
    changes.set(index, new Outcome.Change(change.result(), change.version(), warning));
  }

  List<Event> events() {
    return events;
  }

  List<FieldError> errors() {
    return errors;
  }

  Decision decision() {
    return errors.isEmpty()
        ? new Decision(events, new Outcome.Applied(changes))
        : InventoryDecider.invalid(errors);
  }
}
