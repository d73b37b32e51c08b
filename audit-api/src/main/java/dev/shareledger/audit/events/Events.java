package dev.shareledger.audit.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.store.log.StoredEvent;
import tools.jackson.core.JsonGenerator;

/** Writes events into answers exactly as they are stored. */
public final class Events {
  private Events() {}

  public static void write(JsonGenerator out, StoredEvent event) {
    out.writeRawValue(new String(event.body(), UTF_8));
  }
}
