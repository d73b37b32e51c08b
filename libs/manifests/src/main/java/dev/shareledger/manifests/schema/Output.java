package dev.shareledger.manifests.schema;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes the parts that several kinds share. */
public final class Output {
  private Output() {}

  /** Kubernetes' timestamps are in whole seconds. */
  public static String timestamp(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** Writes a map of labels or quantities as text, even if it is empty. */
  public static void map(JsonGenerator out, String name, Map<String, ?> values) {
    out.writeObjectPropertyStart(name);
    for (Map.Entry<String, ?> entry : values.entrySet()) {
      out.writeStringProperty(entry.getKey(), entry.getValue().toString());
    }
    out.writeEndObject();
  }

  public static void mapUnlessEmpty(JsonGenerator out, String name, Map<String, ?> values) {
    if (!values.isEmpty()) {
      map(out, name, values);
    }
  }

  public static void listUnlessEmpty(JsonGenerator out, String name, List<?> values) {
    if (!values.isEmpty()) {
      out.writeArrayPropertyStart(name);
      for (Object value : values) {
        out.writeString(value.toString());
      }
      out.writeEndArray();
    }
  }

  public static void textUnlessNull(JsonGenerator out, String name, @Nullable Object value) {
    if (value != null) {
      out.writeStringProperty(name, value.toString());
    }
  }

  public static void numberUnlessNull(JsonGenerator out, String name, @Nullable Long value) {
    if (value != null) {
      out.writeNumberProperty(name, value.longValue());
    }
  }

  public static void flagIfTrue(JsonGenerator out, String name, boolean value) {
    if (value) {
      out.writeBooleanProperty(name, true);
    }
  }

  /** Writes a list of objects, even if it is empty. The writer gives each one's properties. */
  public static <T> void objects(
      JsonGenerator out, String name, List<T> values, Consumer<T> properties) {
    out.writeArrayPropertyStart(name);
    for (T value : values) {
      out.writeStartObject();
      properties.accept(value);
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  public static <T> void objectsUnlessEmpty(
      JsonGenerator out, String name, List<T> values, Consumer<T> properties) {
    if (!values.isEmpty()) {
      objects(out, name, values, properties);
    }
  }

  /** Writes a map of objects unless it is empty. The writer gives each one's properties. */
  public static <T> void objectsByName(
      JsonGenerator out, String name, Map<String, T> values, Consumer<T> properties) {
    if (values.isEmpty()) {
      return;
    }
    out.writeObjectPropertyStart(name);
    for (Map.Entry<String, T> entry : values.entrySet()) {
      out.writeObjectPropertyStart(entry.getKey());
      properties.accept(entry.getValue());
      out.writeEndObject();
    }
    out.writeEndObject();
  }

  public static void selectors(JsonGenerator out, List<String> expressions) {
    objectsUnlessEmpty(
        out, "selectors", expressions, text -> map(out, "cel", Map.of("expression", text)));
  }
}
