package dev.shareledger.command.aggregate;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.RecordedEvent;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.axonframework.commandhandling.CommandResultMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.commandhandling.SimpleCommandBus;
import org.axonframework.commandhandling.callbacks.FutureCallback;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.GenericDomainEventMessage;
import org.axonframework.eventsourcing.eventstore.DomainEventStream;
import org.axonframework.messaging.MetaData;
import org.axonframework.modelling.command.AggregateAnnotationCommandHandler;
import org.axonframework.modelling.command.VersionedAggregateIdentifier;
import org.axonframework.modelling.command.inspection.AggregateModel;
import org.axonframework.modelling.command.inspection.AnnotatedAggregateMetaModelFactory;

/** A cluster in memory, with a command bus of its own. One thread at a time may use it. */
public final class LiveCluster {
  private static final AggregateModel<ClusterAggregate> MODEL =
      AnnotatedAggregateMetaModelFactory.inspectAggregate(ClusterAggregate.class);

  /** An event that the state includes, but the log does not yet. */
  public record NewEvent(Stamp stamp, EventData data, KubeTimes kube) {
    public NewEvent(Stamp stamp, EventData data) {
      this(stamp, data, KubeTimes.NONE);
    }
  }

  /** A command's answer, which holds once its events are durable. */
  public record Handled(Outcome outcome, List<NewEvent> events) {}

  private final ClusterAggregate root;
  private final PinnedRepository repository;
  private final SimpleCommandBus bus = SimpleCommandBus.builder().build();

  public LiveCluster(String name) {
    root = new ClusterAggregate(name);
    repository = new PinnedRepository(root, MODEL);
    VersionedAggregateIdentifier target = new VersionedAggregateIdentifier(name, null);
    AggregateAnnotationCommandHandler.<ClusterAggregate>builder()
        .aggregateModel(MODEL)
        .repository(repository)
        .commandTargetResolver(command -> target)
        .build()
        .subscribe(bus);
  }

  public void restore(ClusterImage snapshot) {
    source(Stream.of(message(snapshot, snapshot.last())));
  }

  /** Applies at least one stored event. */
  public void replay(List<RecordedEvent> events) {
    source(events.stream().map(recorded -> message(recorded.event(), recorded.envelope().stamp())));
  }

  private void source(Stream<DomainEventMessage<?>> messages) {
    repository.load(root.name()).initializeState(DomainEventStream.of(messages));
  }

  private DomainEventMessage<?> message(Object payload, Stamp stamp) {
    return new GenericDomainEventMessage<>(
        MODEL.type(),
        root.name(),
        stamp.position(),
        payload,
        MetaData.with(ClusterAggregate.TIME, stamp.time()),
        Long.toString(stamp.position()),
        stamp.time());
  }

  /**
   * Decides and applies a command. After any exception but the one below, this cluster is unfit for
   * use.
   *
   * @throws EventData.TooLargeException with nothing changed
   */
  public Handled handle(Command command, Context context) {
    FutureCallback<Object, Outcome> callback = new FutureCallback<>();
    bus.dispatch(
        GenericCommandMessage.asCommandMessage(
            new ClusterAggregate.Decide(root.name(), command, context)),
        callback);
    CommandResultMessage<? extends Outcome> result = callback.join();
    if (result.isExceptional()) {
      throw result.exceptionResult() instanceof RuntimeException thrown
          ? thrown
          : new IllegalStateException(result.exceptionResult());
    }
    return new Handled(
        result.getPayload(), repository.drain().stream().map(LiveCluster::newEvent).toList());
  }

  private static NewEvent newEvent(EventMessage<?> message) {
    long position = ((DomainEventMessage<?>) message).getSequenceNumber();
    Instant time = (Instant) requireNonNull(message.getMetaData().get(ClusterAggregate.TIME));
    return new NewEvent(
        new Stamp(position, time),
        (EventData) requireNonNull(message.getMetaData().get(ClusterAggregate.DATA)),
        (KubeTimes) requireNonNull(message.getMetaData().get(ClusterAggregate.KUBE)));
  }

  /** For reading only. */
  public ClusterState state() {
    return root.state();
  }
}
