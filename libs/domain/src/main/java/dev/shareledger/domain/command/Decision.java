package dev.shareledger.domain.command;

import dev.shareledger.domain.event.Event;
import java.util.List;

/** The events that a command causes, not yet applied, and the answer that holds once they are. */
public record Decision(List<Event> events, Outcome outcome) {
  public Decision {
    events = List.copyOf(events);
  }

  public static Decision of(Event event, Outcome outcome) {
    return new Decision(List.of(event), outcome);
  }

  public static Decision unchanged(Outcome outcome) {
    return new Decision(List.of(), outcome);
  }
}
