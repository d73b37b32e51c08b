package dev.shareledger.manifests.schema;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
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

  public static void selectors(JsonGenerator out, List<String> expressions) {
    if (expressions.isEmpty()) {
      return;
    }
    out.writeArrayPropertyStart("selectors");
    for (String expression : expressions) {
      out.writeStartObject();
      out.writeObjectPropertyStart("cel");
      out.writeStringProperty("expression", expression);
      out.writeEndObject();
      out.writeEndObject();
    }
    out.writeEndArray();
  }
}
