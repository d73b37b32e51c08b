package dev.shareledger.command.writer;

import dev.shareledger.store.log.IdempotencyKeys;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Looks up the idempotency keys of many clusters' turns in one query. */
final class SharedLookups {

  private record Lookup(
      List<IdempotencyKeys.Key> keys,
      Consumer<Map<IdempotencyKeys.Key, IdempotencyKeys.Use>> onFound,
      Consumer<Throwable> onFailure) {}

  private final IdempotencyKeys stored;
  private final Executor deciders;
  private final Carpool<Lookup> pool;

  SharedLookups(IdempotencyKeys stored, Executor deciders, Carpool.Watch watch) {
    this.stored = stored;
    this.deciders = deciders;
    this.pool = new Carpool<>(deciders, watch, this::lookUp);
  }

  /**
   * Calls one of the two on a decider's thread, which may be this one. The query starts after this
   * call.
   */
  void find(
      List<IdempotencyKeys.Key> keys,
      Consumer<Map<IdempotencyKeys.Key, IdempotencyKeys.Use>> onFound,
      Consumer<Throwable> onFailure) {
    if (keys.isEmpty()) {
      onFound.accept(Map.of());
    } else {
      pool.joinOrDrive(new Lookup(keys, onFound, onFailure));
    }
  }

  private Runnable lookUp(List<Lookup> lookups) {
    Map<IdempotencyKeys.Key, IdempotencyKeys.Use> used;
    try {
      used = stored.find(lookups.stream().flatMap(lookup -> lookup.keys().stream()).toList());
    } catch (RuntimeException | Error e) {
      return () -> lookups.forEach(lookup -> lookup.onFailure().accept(e));
    }
    return () -> {
      // Each on its own, so that one cluster's slow turn holds up no other's.
      lookups.stream()
          .skip(1)
          .forEach(lookup -> deciders.execute(() -> lookup.onFound().accept(used)));
      lookups.stream().findFirst().ifPresent(lookup -> lookup.onFound().accept(used));
    };
  }
}
