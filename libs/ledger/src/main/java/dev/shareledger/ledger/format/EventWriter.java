package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.event.Event;
import java.nio.ByteBuffer;
import tools.jackson.core.JsonGenerator;

/**
 * Writes an event as structured CloudEvents JSON on one line. Those bytes are the event for good.
 */
public final class EventWriter {
  private static final byte[] DATA = ",\"data\":".getBytes(UTF_8);
  private static final int SEQUENCE_DIGITS = 20;

  private EventWriter() {}

  public static byte[] write(Envelope envelope, EventData data) {
    byte[] head = LedgerJson.write(out -> writeAttributes(out, envelope, data.event()));
    return ByteBuffer.allocate(head.length + DATA.length + data.json().length)
        .put(head, 0, head.length - 1)
        .put(DATA)
        .put(data.json())
        .put((byte) '}')
        .array();
  }

  private static void writeAttributes(JsonGenerator out, Envelope envelope, Event event) {
    String position = Long.toString(envelope.stamp().position());
    out.writeStartObject();
    out.writeStringProperty("specversion", "1.0");
    out.writeStringProperty("id", envelope.id());
    out.writeStringProperty("source", envelope.origin());
    out.writeStringProperty("type", EventTypes.of(event));
    out.writeStringProperty("time", envelope.stamp().time().toString());
    out.writeStringProperty("sequence", "0".repeat(SEQUENCE_DIGITS - position.length()) + position);
    LedgerJson.writeOptional(out, "subject", event.subject());
    out.writeStringProperty("cluster", envelope.cluster());
    LedgerJson.writeOptional(out, "tenant", event.tenant());
    Attribution who = envelope.attribution();
    out.writeStringProperty("actor", who.actor());
    LedgerJson.writeOptional(out, "onbehalfof", who.onBehalfOf());
    LedgerJson.writeOptional(out, "reason", who.reason());
    LedgerJson.writeOptional(out, "reference", who.reference());
    out.writeStringProperty("commandid", envelope.commandId());
    LedgerJson.writeOptional(out, "prevhash", envelope.previous());
    CommandEnd end = envelope.end();
    if (end != null) {
      out.writeBooleanProperty("commandend", true);
      LedgerJson.writeOptional(out, "keyhash", end.keyHash());
      LedgerJson.writeOptional(out, "requesthash", end.requestHash());
    }
    out.writeEndObject();
  }
}
