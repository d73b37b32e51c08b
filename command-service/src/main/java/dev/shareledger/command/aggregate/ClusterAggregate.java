package dev.shareledger.command.aggregate;

import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.Event;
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

/** One cluster's ledger. It only dispatches: the rules are in the domain's deciders. */
final class ClusterAggregate {
  static final String TIME = "time";
  static final String DATA = "data";

  /** A command, with the time and identifiers that it may use. */
  record Decide(@TargetAggregateIdentifier String cluster, Command command, Context context) {}

  @AggregateIdentifier private final String name;
  private ClusterState state = new ClusterState();

  ClusterAggregate(String name) {
    this.name = name;
  }

  @CommandHandler
  Outcome handle(Decide decide) {
    Decision decision = Decider.decide(state, decide.command(), decide.context());
    // Axon applies an event before it publishes it, so every size is checked before the first.
    List<EventData> events = decision.events().stream().map(EventData::of).toList();
    Instant time = state.next(decide.context().now()).time();
    for (EventData data : events) {
      AggregateLifecycle.apply(data.event(), MetaData.from(Map.of(TIME, time, DATA, data)));
    }
    state.done(decide.command(), decide.context().now());
    return decision.outcome();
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
