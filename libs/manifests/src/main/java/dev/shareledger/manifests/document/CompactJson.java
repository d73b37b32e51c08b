package dev.shareledger.manifests.document;

import static java.util.Objects.requireNonNullElse;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.TreeSet;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Spells a part of a document as JSON with its keys in order, so that equal content is equal. */
public final class CompactJson {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final int MAX_PLAIN_SCALE = 20;
  // Well inside the limit on a body, so that the text can be read again wherever it is written.
  private static final int MAX_DEPTH = TreeBudget.MAX_DEPTH / 2;

  private CompactJson() {}

  /** The result is meaningful only if no fault was recorded. */
  public static String of(Field field, int maxBytes) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      write(out, field, 1);
    }
    String json = text.toString();
    int bytes = json.getBytes(StandardCharsets.UTF_8).length;
    if (bytes > maxBytes) {
      field.reject("has " + bytes + " bytes as JSON; the limit is " + maxBytes);
      return "";
    }
    return json;
  }

  private static void write(JsonGenerator out, Field field, int depth) {
    if (depth > MAX_DEPTH) {
      field.reject("is nested more than " + MAX_DEPTH + " levels deep");
      out.writeNull();
    } else if (field.value() instanceof Mapping mapping) {
      out.writeStartObject();
      for (String key : new TreeSet<>(mapping.members().keySet())) {
        if (field.isStorable(key)) {
          out.writeName(key);
          write(out, field.get(key), depth + 1);
        }
      }
      out.writeEndObject();
    } else if (field.value() instanceof List) {
      out.writeStartArray();
      field.items().forEach(item -> write(out, item, depth + 1));
      out.writeEndArray();
    } else if (field.value() instanceof Scalar scalar) {
      switch (scalar.type()) {
        case NULL -> out.writeNull();
        case BOOLEAN, SWITCH -> out.writeBoolean(scalar.isTrue());
        case NUMBER -> out.writeNumber(number(field, scalar.text()));
      }
    } else {
      out.writeString(requireNonNullElse(field.text(), ""));
    }
  }

  // One spelling for each value, since tools that pass a manifest on turn 0.10 into 0.1.
  private static String number(Field field, String text) {
    try {
      BigDecimal value = new BigDecimal(text).stripTrailingZeros();
      boolean plain = Math.abs((long) value.scale()) <= MAX_PLAIN_SCALE;
      return plain ? value.toPlainString() : value.toString();
    } catch (NumberFormatException | ArithmeticException e) {
      field.rejectValue("is too large or too small a number");
      return "0";
    }
  }
}
