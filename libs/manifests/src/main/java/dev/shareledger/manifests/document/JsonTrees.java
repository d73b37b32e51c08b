package dev.shareledger.manifests.document;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/** Builds trees from one or more JSON values in a row. */
final class JsonTrees {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();

  private final JsonParser parser;
  private final TreeBudget budget;
  private boolean repeatsKeys;

  private JsonTrees(JsonParser parser, TreeBudget budget) {
    this.parser = parser;
    this.budget = budget;
  }

  static Documents parse(byte[] utf8) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), utf8)) {
      JsonTrees trees = new JsonTrees(parser, new TreeBudget(utf8.length));
      List<Object> roots = new ArrayList<>(1);
      while (parser.nextToken() != null) {
        roots.add(trees.value(1));
      }
      return new Documents(roots, trees.repeatsKeys);
    } catch (StreamConstraintsException e) {
      throw new ManifestException(
          Fault.TOO_LARGE, "A key, number or string in the body is too long to read.");
    } catch (JacksonException e) {
      throw new ManifestException(Fault.UNREADABLE, describe(e));
    }
  }

  private static String describe(JacksonException e) {
    TokenStreamLocation at = e.getLocation();
    String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
    // What follows these is about Jackson's own settings.
    String problem =
        Excerpt.sentence(e.getOriginalMessage())
            .replaceFirst(
                " \\((start marker|for \\w+ starting|not recognized as one).*|: enable `.*", "");
    return "The body is not valid JSON" + where + ": " + problem;
  }

  private Object value(int depth) {
    budget.spend(1, depth);
    return switch (parser.currentToken()) {
      case START_OBJECT -> mapping(depth);
      case START_ARRAY -> list(depth);
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
          new Scalar(Scalar.Type.NUMBER, parser.getString());
      case VALUE_TRUE -> Scalar.TRUE;
      case VALUE_FALSE -> Scalar.FALSE;
      case VALUE_NULL -> Scalar.NULL;
      default -> throw new IllegalStateException("not a value: " + parser.currentToken());
    };
  }

  private Mapping mapping(int depth) {
    Mapping mapping = new Mapping();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      parser.nextToken();
      if (!mapping.put(key, value(depth + 1))) {
        repeatsKeys = true;
      }
    }
    return mapping;
  }

  private List<Object> list(int depth) {
    List<Object> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(depth + 1));
    }
    return items;
  }
}
