package dev.shareledger.ledger.format;

import dev.shareledger.domain.event.Event;

/** An event with its data serialised, and known to fit the log whatever envelope it gets. */
public record EventData(Event event, byte[] json) {
  public static final int MAX_EVENT_BYTES = 512 * 1024;

  // Envelope fields have limits of their own, and come to less than half of what is left here.
  static final int MAX_DATA_BYTES = MAX_EVENT_BYTES - 16 * 1024;

  /** The event is too large to record. */
  public static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Event event;

    private TooLargeException(Event event, int size) {
      super(
          "The event for "
              + event.subject()
              + " would hold "
              + size
              + " bytes of data; the limit is "
              + MAX_DATA_BYTES
              + ".");
      this.event = event;
    }

    public Event event() {
      return event;
    }
  }

  public static EventData of(Event event) {
    byte[] json = LedgerJson.MAPPER.writeValueAsBytes(event);
    if (json.length > MAX_DATA_BYTES) {
      throw new TooLargeException(event, json.length);
    }
    return new EventData(event, json);
  }
}
