package dev.shareledger.cli.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A JSON value. Reading never throws: what is missing or null is absent, and reads as empty, so a
 * newer server's answers still print.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final @Nullable Object value;

  private Json(@Nullable Object value) {
    this.value = value;
  }

  /** Wraps a tree of maps, lists, strings, numbers, booleans and other {@code Json} values. */
  public static Json of(@Nullable Object value) {
    return value instanceof Json json ? json : new Json(value);
  }

  /** An object of alternating keys and values, in that order. Null values are left out. */
  public static Json object(@Nullable Object... keysAndValues) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      Object field = keysAndValues[i + 1];
      if (field != null) {
        fields.put(String.valueOf(keysAndValues[i]), field);
      }
    }
    return new Json(fields);
  }

  /** The value in the bytes; absent if they are not JSON. */
  public static Json parse(byte[] bytes) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
      return new Json(parser.nextToken() == null ? null : read(parser));
    } catch (JacksonException e) {
      return new Json(null);
    }
  }

  private static @Nullable Object read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          parser.nextToken();
          fields.put(name, read(parser));
        }
        yield fields;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield items;
      }
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getDecimalValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  public Json get(String... path) {
    Json found = this;
    for (String key : path) {
      found = of(found.value instanceof Map<?, ?> fields ? fields.get(key) : null);
    }
    return found;
  }

  /** This object with one field set; null leaves it as it is. */
  public Json with(String name, @Nullable Object field) {
    Map<String, Json> fields = fields();
    if (field != null) {
      fields.put(name, of(field));
    }
    return of(fields);
  }

  public boolean isPresent() {
    return value != null;
  }

  public boolean isObject() {
    return value instanceof Map;
  }

  public boolean isArray() {
    return value instanceof List;
  }

  public boolean isString() {
    return value instanceof String;
  }

  public boolean isTrue() {
    return value instanceof Boolean flag && flag;
  }

  /** A scalar as plain text, a container as compact JSON, and the empty string if absent. */
  public String text() {
    if (value == null) {
      return "";
    }
    return isObject() || isArray() ? JsonText.compact(this) : value.toString();
  }

  /** The text at a path. */
  public String text(String... path) {
    return get(path).text();
  }

  /** The whole number, or 0 if this is not a number. */
  public long number() {
    return value instanceof Number number ? number.longValue() : 0;
  }

  public List<Json> items() {
    return value instanceof List<?> items ? items.stream().map(Json::of).toList() : List.of();
  }

  public Map<String, Json> fields() {
    Map<String, Json> result = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> fields) {
      fields.forEach((name, field) -> result.put(String.valueOf(name), of(field)));
    }
    return result;
  }

  @Override
  public String toString() {
    return JsonText.compact(this);
  }
}
