package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.event.Event;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * Writes an event as structured CloudEvents JSON on one line. Those bytes are the event for good.
 */
public final class EventWriter {
  private static final byte[] DATA = ",\"data\":".getBytes(UTF_8);
  private static final int SEQUENCE_DIGITS = 20;
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private EventWriter() {}

  public static byte[] write(Envelope envelope, EventData data) {
    byte[] head = LedgerJson.write(out -> writeAttributes(out, envelope, data.event()));
    int size = head.length + DATA.length + data.json().length;
    if (size > EventData.MAX_EVENT_BYTES) {
      throw new IllegalStateException(
          "the envelope takes event " + envelope.stamp().position() + " to " + size + " bytes");
    }
    return ByteBuffer.allocate(size)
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
    writeText(out, "subject", event.subject());
    out.writeStringProperty("cluster", envelope.cluster());
    writeText(out, "tenant", event.tenant());
    Attribution who = envelope.attribution();
    writeText(out, "actor", who.actor());
    writeText(out, "onbehalfof", who.onBehalfOf());
    writeText(out, "reason", who.reason());
    writeText(out, "reference", who.reference());
    LedgerJson.writeOptional(out, "kubecreated", envelope.kube().created());
    LedgerJson.writeOptional(out, "kubetime", envelope.kube().happened());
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

  /** A consumer may reject an attribute with a character that CloudEvents forbids. */
  private static void writeText(JsonGenerator out, String name, @Nullable String text) {
    if (text == null) {
      return;
    }
    if (Attribution.isRecordable(text)) {
      out.writeStringProperty(name, text);
      return;
    }
    StringBuilder allowed = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      allowed.appendCodePoint(Attribution.isForbidden(point) ? REPLACEMENT_CHARACTER : point);
      at += Character.charCount(point);
    }
    out.writeStringProperty(name, allowed.toString());
  }
}
