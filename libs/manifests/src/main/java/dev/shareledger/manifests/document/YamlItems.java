package dev.shareledger.manifests.document;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.io.ByteArrayOutputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Reads YAML of any length object by object, those of a {@code List} too, and gives each as JSON.
 */
public final class YamlItems {
  private static final int MAX_LINE_CHARS = 1 << 20;
  private static final int OBJECT_BYTES = 4 << 20;
  private static final JsonFactory JSON = new JsonFactory();

  /** Takes the objects. */
  public interface Sink {
    /** Takes what its list has said of itself so far; both are empty for a document. */
    void accept(byte[] json, String listKind, String listVersion, int line) throws IOException;
  }

  private final YamlTrees trees;
  private final Parser parser;
  private final Sink sink;

  private YamlItems(Reader text, Sink sink) {
    this.trees = new YamlTrees(YamlSource.of(boundingLines(text)), new TreeBudget(0));
    this.parser = trees.parser();
    this.sink = sink;
  }

  /** Throws {@link ManifestException} where the text is not YAML. */
  public static void read(Reader text, Sink sink) throws IOException {
    try {
      new YamlItems(text, sink).documents();
    } catch (MarkedYAMLException e) {
      throw YamlTrees.unreadable(e.getProblemMark(), Excerpt.sentence(e.getProblem()));
    } catch (YAMLException | IllegalArgumentException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw new ManifestException(
          Fault.UNREADABLE, "The body is not valid YAML: " + Excerpt.sentence(e.getMessage()));
    }
  }

  /** The scanner's time grows with the square of a token's length. */
  private static Reader boundingLines(Reader text) {
    return new FilterReader(text) {
      private int column;

      @Override
      public int read(char[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        for (int at = offset; at < offset + count; at++) {
          column = into[at] == '\n' || into[at] == '\r' ? 0 : column + 1;
          if (column > MAX_LINE_CHARS) {
            throw new ManifestException(
                Fault.TOO_LARGE,
                "A line of YAML is longer than " + (MAX_LINE_CHARS >> 20) + " MiB.");
          }
        }
        return count;
      }
    };
  }

  private void documents() throws IOException {
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      if (parser.getEvent().is(Event.ID.DocumentStart)) {
        Mark start = parser.peekEvent().getStartMark();
        if (parser.checkEvent(Event.ID.MappingStart)) {
          parser.getEvent();
          document(start);
        } else if (!next().equals(Scalar.NULL)) {
          throw YamlTrees.unreadable(start, "expected an object with a kind");
        }
      }
    }
  }

  private Object next() {
    return trees.next(new TreeBudget(OBJECT_BYTES));
  }

  /** Lists that were appended to one file repeat their keys, and are all read. */
  private void document(Mark start) throws IOException {
    Mapping root = new Mapping();
    boolean list = false;
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      String key = next() instanceof String text ? text : "";
      if (key.equals("items") && parser.checkEvent(Event.ID.SequenceStart)) {
        list = true;
        parser.getEvent();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
          int line = parser.peekEvent().getStartMark().getLine() + 1;
          sink.accept(json(next()), textAt(root, "kind"), textAt(root, "apiVersion"), line);
        }
        parser.getEvent();
      } else {
        root.put(key, next());
      }
    }
    parser.getEvent();
    if (!root.repeated().isEmpty()
        && !(list
            && Set.of("apiVersion", "kind", "metadata").containsAll(root.members().keySet()))) {
      throw YamlTrees.unreadable(
          start, "what begins here has a key twice; put --- between objects");
    } else if (list && textAt(root, "kind").isEmpty()) {
      // kubectl writes it after the items.
      throw YamlTrees.unreadable(
          start, "the list that begins here has no kind, so the file may have been cut short");
    } else if (!list) {
      sink.accept(json(root), "", "", start.getLine() + 1);
    }
  }

  private static String textAt(Mapping root, String key) {
    return root.members().get(key) instanceof String text ? text : "";
  }

  private static byte[] json(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(4096);
    try (JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
      write(out, value);
    }
    return bytes.toByteArray();
  }

  private static void write(JsonGenerator out, Object value) {
    if (value instanceof Mapping mapping) {
      out.writeStartObject();
      mapping.members().forEach((key, member) -> write(out.writeName(key), member));
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      list.forEach(item -> write(out, item));
      out.writeEndArray();
    } else if (!(value instanceof Scalar scalar)) {
      out.writeString(value.toString());
    } else if (scalar.type() == Scalar.Type.NUMBER) {
      out.writeNumber(new BigDecimal(scalar.text()));
    } else if (scalar.isBoolean()) {
      out.writeBoolean(scalar.isTrue());
    } else {
      out.writeNull();
    }
  }
}
