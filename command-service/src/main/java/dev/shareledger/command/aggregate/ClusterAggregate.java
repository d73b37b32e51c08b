package dev.shareledger.command.aggregate;

import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.cluster.Intake;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.MirrorCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.EventData;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.axonframework.commandhandling.CommandHandler;
import org.axonframework.eventhandling.SequenceNumber;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.axonframework.messaging.MetaData;
import org.axonframework.messaging.annotation.MetaDataValue;
import org.axonframework.modelling.command.AggregateIdentifier;
import org.axonframework.modelling.command.AggregateLifecycle;
import org.axonframework.modelling.command.TargetAggregateIdentifier;
import org.jspecify.annotations.Nullable;

/** One cluster's ledger. It only dispatches: the rules are in the domain's deciders. */
final class ClusterAggregate {
  static final String TIME = "time";
  static final String DATA = "data";
  static final String KUBE = "kube";

  /** A command, with the time and identifiers that it may use. */
  record Decide(@TargetAggregateIdentifier String cluster, Command command, Context context) {}

  @AggregateIdentifier private final String name;
  private ClusterState state = new ClusterState();

  ClusterAggregate(String name) {
    this.name = name;
  }

  @CommandHandler
  Outcome handle(Decide decide) {
    Instant time = state.next(decide.context().now()).time();
    if (decide.command() instanceof MirrorCommand command) {
      return Intake.run(
          state, command, decide.context(), (event, times) -> record(event, time, times));
    }
    Decision decision = Decider.decide(state, decide.command(), decide.context());
    // Axon applies an event before it publishes it, so every size is checked before the first.
    List<EventData> events = decision.events().stream().map(EventData::of).toList();
    events.forEach(data -> apply(data, time, KubeTimes.NONE));
    state.done(decide.command(), decide.context().now());
    return decision.outcome();
  }

  private static @Nullable String record(Event event, Instant time, KubeTimes times) {
    try {
      apply(EventData.of(event), time, times);
      return null;
    } catch (EventData.TooLargeException e) {
      return e.getMessage();
    }
  }

  private static void apply(EventData data, Instant time, KubeTimes times) {
    AggregateLifecycle.apply(
        data.event(), MetaData.from(Map.of(TIME, time, DATA, data, KUBE, times)));
  }

  @EventSourcingHandler
  void on(
      Event event,
      @SequenceNumber long position,
      @MetaDataValue(value = TIME, required = true) Instant time) {
    state.apply(event, new Stamp(position, time));
  }

  @EventSourcingHandler
  void on(ClusterImage snapshot) {
    state = ClusterState.restore(snapshot);
  }

  String name() {
    return name;
  }

  ClusterState state() {
    return state;
  }
}
