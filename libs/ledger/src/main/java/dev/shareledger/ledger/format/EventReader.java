package dev.shareledger.ledger.format;

import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.Hash;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads stored events, upcasting old versions. What it does not understand it refuses, never skips.
 */
public final class EventReader {
  public static final EventReader CURRENT = new EventReader(Upcaster.CHAIN);

  private static final Pattern SEQUENCE = Pattern.compile("[0-9]{20}");
  private static final Pattern PLAIN_TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?Z");

  /** The bytes are not an event that this release can read. */
  public static final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private UnreadableException(@Nullable String sequence, RuntimeException cause) {
      super(
          "cannot read event"
              + (sequence == null ? "" : " " + sequence.replaceFirst("^0+(?=.)", ""))
              + ": "
              + cause.getMessage(),
          cause);
    }
  }

  private final Map<String, Upcaster> upcasters;

  EventReader(List<Upcaster> chain) {
    upcasters =
        chain.stream().collect(Collectors.toUnmodifiableMap(Upcaster::from, Function.identity()));
  }

  public RecordedEvent read(byte[] bytes) {
    Map<String, String> attributes = new HashMap<>(32);
    try (JsonParser in = LedgerJson.MAPPER.createParser(bytes)) {
      require(in.nextToken() == JsonToken.START_OBJECT, "it is not a JSON object");
      // The writer puts the data last, so its type is known by then.
      for (String name = in.nextName(); !"data".equals(name); name = in.nextName()) {
        require(name != null, "it has no data");
        JsonToken value = in.nextToken();
        if (!value.isScalarValue() || value == JsonToken.VALUE_NULL) {
          throw new IllegalArgumentException("its " + name + " is not a plain value");
        }
        if (attributes.put(name, in.getString()) != null) {
          throw new IllegalArgumentException("it has " + name + " twice");
        }
      }
      require(in.nextToken() == JsonToken.START_OBJECT, "its data is not an object");
      Envelope envelope = envelope(attributes);
      Event event = data(required(attributes, "type"), in);
      require(
          in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null,
          "something follows its data");
      return new RecordedEvent(envelope, event);
    } catch (RuntimeException e) {
      // An upcaster can fail in any way, and callers need to know which event stopped it.
      throw new UnreadableException(attributes.get("sequence"), e);
    }
  }

  /** One attribute of an event, or null if it has none. That costs much less than reading it. */
  public static @Nullable String attribute(byte[] bytes, String wanted) {
    try (JsonParser in = LedgerJson.MAPPER.createParser(bytes)) {
      require(in.nextToken() == JsonToken.START_OBJECT, "it is not a JSON object");
      for (String name = in.nextName();
          name != null && in.nextToken().isScalarValue();
          name = in.nextName()) {
        if (name.equals(wanted)) {
          return in.getString();
        }
      }
      return null;
    } catch (RuntimeException e) {
      throw new UnreadableException(null, e);
    }
  }

  private Event data(String storedType, JsonParser in) {
    ObjectReader reader = EventTypes.readerOf(storedType);
    if (reader != null) {
      return ofType(storedType, reader.readValue(in));
    }
    String type = storedType;
    ObjectNode data = LedgerJson.MAPPER.readValue(in, ObjectNode.class);
    for (int step = 0; step < upcasters.size() && reader == null; step++) {
      Upcaster upcaster = upcasters.get(type);
      if (upcaster != null) {
        data = upcaster.rewrite().apply(data);
        type = upcaster.to();
        reader = EventTypes.readerOf(type);
      }
    }
    if (reader == null) {
      throw new IllegalArgumentException(
          "its type " + storedType + " is unknown; was it written by a newer release?");
    }
    return ofType(type, reader.readValue(data));
  }

  /** Some records stand for several types, and a consumer may go by either the type or the data. */
  private static Event ofType(String type, Event event) {
    String meant = EventTypes.of(event);
    if (!meant.equals(type)) {
      throw new IllegalArgumentException(
          "its type is " + type + ", but its data is that of " + meant);
    }
    return event;
  }

  private static Envelope envelope(Map<String, String> attributes) {
    require("1.0".equals(attributes.get("specversion")), "it is not a CloudEvent of version 1.0");
    String sequence = required(attributes, "sequence");
    require(SEQUENCE.matcher(sequence).matches(), "its sequence is not 20 digits");
    Stamp stamp = new Stamp(Long.parseLong(sequence), time(required(attributes, "time")));
    Attribution who =
        new Attribution(
            required(attributes, "actor"),
            attributes.get("onbehalfof"),
            attributes.get("reason"),
            attributes.get("reference"));
    CommandEnd end =
        Boolean.parseBoolean(attributes.get("commandend"))
            ? new CommandEnd(
                hash(attributes.get("keyhash")),
                Hash.fromBase64(required(attributes, "requesthash")))
            : null;
    return new Envelope(
        required(attributes, "id"),
        required(attributes, "source"),
        required(attributes, "cluster"),
        stamp,
        who,
        required(attributes, "commandid"),
        hash(attributes.get("prevhash")),
        end,
        new KubeTimes(
            optionalTime(attributes.get("kubecreated")), optionalTime(attributes.get("kubetime"))));
  }

  private static @Nullable Instant optionalTime(@Nullable String text) {
    return text == null ? null : time(text);
  }

  /** {@link Instant#parse} would be a sixth of the work, so the writer's own form is read here. */
  private static Instant time(String text) {
    if (!PLAIN_TIME.matcher(text).matches()) {
      return Instant.parse(text);
    }
    int nanos = 0;
    for (int at = 20; at < 29; at++) {
      nanos = 10 * nanos + (at < text.length() - 1 ? text.charAt(at) - '0' : 0);
    }
    return LocalDateTime.of(
            Integer.parseInt(text, 0, 4, 10),
            pair(text, 5),
            pair(text, 8),
            pair(text, 11),
            pair(text, 14),
            pair(text, 17),
            nanos)
        .toInstant(ZoneOffset.UTC);
  }

  private static int pair(String text, int at) {
    return Integer.parseInt(text, at, at + 2, 10);
  }

  private static @Nullable Hash hash(@Nullable String text) {
    return text == null ? null : Hash.fromBase64(text);
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private static String required(Map<String, String> attributes, String name) {
    String value = attributes.get(name);
    if (value == null) {
      throw new IllegalArgumentException("it has no " + name);
    }
    return value;
  }
}
