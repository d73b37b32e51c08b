package dev.shareledger.command.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.axonframework.common.Registration;
import org.axonframework.eventhandling.EventBus;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventsourcing.EventSourcedAggregate;
import org.axonframework.eventsourcing.NoSnapshotTriggerDefinition;
import org.axonframework.messaging.Message;
import org.axonframework.messaging.MessageDispatchInterceptor;
import org.axonframework.messaging.ScopeDescriptor;
import org.axonframework.modelling.command.Aggregate;
import org.axonframework.modelling.command.Repository;
import org.axonframework.modelling.command.inspection.AggregateModel;
import org.jspecify.annotations.Nullable;

/**
 * Holds one aggregate for good, and collects what it publishes. Axon's own repositories would
 * commit each command alone, and evict the aggregate on any rollback.
 */
final class PinnedRepository implements Repository<ClusterAggregate>, EventBus {
  private final EventSourcedAggregate<ClusterAggregate> aggregate;
  private List<EventMessage<?>> published = new ArrayList<>();

  PinnedRepository(ClusterAggregate root, AggregateModel<ClusterAggregate> model) {
    aggregate =
        EventSourcedAggregate.initialize(root, model, this, NoSnapshotTriggerDefinition.TRIGGER);
  }

  /** What has been published since the last call. */
  List<EventMessage<?>> drain() {
    List<EventMessage<?>> events = published;
    published = new ArrayList<>();
    return events;
  }

  @Override
  public EventSourcedAggregate<ClusterAggregate> load(String identifier) {
    return aggregate;
  }

  @Override
  public Aggregate<ClusterAggregate> load(String identifier, @Nullable Long expectedVersion) {
    return aggregate;
  }

  @Override
  public void publish(List<? extends EventMessage<?>> events) {
    published.addAll(events);
  }

  @Override
  public Aggregate<ClusterAggregate> newInstance(Callable<ClusterAggregate> factory) {
    throw new UnsupportedOperationException("the aggregate exists before its first command");
  }

  @Override
  public Registration subscribe(Consumer<List<? extends EventMessage<?>>> processor) {
    throw new UnsupportedOperationException("events are not durable yet; read them from the log");
  }

  @Override
  public Registration registerDispatchInterceptor(
      MessageDispatchInterceptor<? super EventMessage<?>> interceptor) {
    throw new UnsupportedOperationException("an event cannot change once it is applied");
  }

  @Override
  public boolean canResolve(ScopeDescriptor scope) {
    return false;
  }

  @Override
  public void send(Message<?> message, ScopeDescriptor scope) {
    throw new UnsupportedOperationException("deadlines arrive as ordinary commands");
  }
}
