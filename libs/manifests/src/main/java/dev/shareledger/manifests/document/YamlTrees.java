package dev.shareledger.manifests.document;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds trees from YAML's parse events, so that no tag can ever construct a Java object. */
public final class YamlTrees {
  // The scanner's time grows with the square of a token's length.
  public static final int MAX_LINE_BYTES = 256 << 10;
  private static final int CHARACTERS_PER_VALUE = 64;
  private static final Pattern CORE_TAG =
      Pattern.compile(
          Pattern.quote(Tag.PREFIX) + "(str|int|float|bool|null|timestamp|map|seq|merge)");

  /** An anchored value, with what it cost and how many levels it has below its own. */
  private record Anchored(Object value, long cost, int height) {}

  private final Parser parser;
  private TreeBudget budget;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private boolean repeatsKeys;
  private int deepest;

  YamlTrees(StreamReader source, TreeBudget budget) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE); // The body's size is already bounded.
    options.setProcessComments(false);
    this.parser = new ParserImpl(source, options);
    this.budget = budget;
  }

  static Documents parse(byte[] utf8) {
    checkLineLengths(utf8);
    String text = new String(utf8, StandardCharsets.UTF_8);
    try {
      return new YamlTrees(YamlSource.of(text), new TreeBudget(utf8.length)).documents();
    } catch (MarkedYAMLException e) {
      throw unreadable(e.getProblemMark(), Excerpt.sentence(e.getProblem()) + noBreakHint(text));
    } catch (ReaderException e) {
      String character = Character.toString(e.getCodePoint());
      int at = text.indexOf(character);
      throw unreadable(
          lineOf(text, at),
          at - text.lastIndexOf('\n', at),
          Excerpt.quoted(character) + " is not allowed");
    } catch (YAMLException | IllegalArgumentException e) {
      // The scanner lets an escape that is out of range through as the second of these.
      throw new ManifestException(
          Fault.UNREADABLE, "The body is not valid YAML: " + Excerpt.sentence(e.getMessage()));
    }
  }

  // Pasted from a web page, it looks like a space, and the parser stumbles only further on.
  private static String noBreakHint(String text) {
    int at = text.indexOf('\u00a0');
    return at < 0 ? "" : "; line " + lineOf(text, at) + " has a no-break space (U+00A0)";
  }

  private static long lineOf(String text, int at) {
    return text.chars().limit(at).filter(c -> c == '\n').count() + 1;
  }

  private static void checkLineLengths(byte[] utf8) {
    int start = 0;
    for (int i = 0; i < utf8.length; i++) {
      if (utf8[i] == '\n') {
        start = i + 1;
      } else if (i - start >= MAX_LINE_BYTES) {
        throw new ManifestException(
            Fault.TOO_LARGE, "A line of YAML is longer than " + (MAX_LINE_BYTES >> 10) + " KiB.");
      }
    }
  }

  Parser parser() {
    return parser;
  }

  /** The value that the parser has come to, under a budget of its own. */
  Object next(TreeBudget own) {
    budget = own;
    Mark start = parser.peekEvent().getStartMark();
    Object value = value(1);
    if (repeatsKeys) {
      throw unreadable(start, "what begins here has a key twice");
    }
    return value;
  }

  private Documents documents() {
    List<Object> roots = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      if (parser.getEvent().is(Event.ID.DocumentStart)) {
        anchors.clear();
        Object root = value(1);
        if (!root.equals(Scalar.NULL)) {
          roots.add(root);
        }
      }
    }
    return new Documents(roots, repeatsKeys);
  }

  private Object value(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    if (event instanceof AliasEvent) {
      return expand(event, depth);
    }
    String problem = problemWithTag(event);
    if (problem != null) {
      throw unreadable(event.getStartMark(), problem);
    }
    long spentBefore = budget.spent();
    int deepestBefore = deepest;
    deepest = depth;
    budget.spend(1, depth);
    Object value;
    if (event instanceof ScalarEvent scalar) {
      budget.spend(scalar.getValue().length() / CHARACTERS_PER_VALUE, depth);
      value = YamlScalars.resolve(scalar);
    } else {
      value = event.is(Event.ID.MappingStart) ? mapping(depth) : list(depth);
    }
    if (event.getAnchor() != null) {
      anchors.put(
          event.getAnchor(), new Anchored(value, budget.spent() - spentBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  /**
   * Why an event's tag is refused, or null if it is not. Dropping it would turn the selector {@code
   * ! device.allowMultipleAllocations} into its opposite.
   */
  public static @Nullable String problemWithTag(Event event) {
    String tag =
        event instanceof ScalarEvent scalar
            ? scalar.getTag()
            : event instanceof CollectionStartEvent collection ? collection.getTag() : null;
    if (tag == null || CORE_TAG.matcher(tag).matches()) {
      return null;
    }
    return "the tag "
        + Excerpt.quoted(tag.replace(Tag.PREFIX, "!!"))
        + " is not supported; put text that begins with ! in quotes";
  }

  // An anchor counts only once its value is complete, so no tree can contain itself.
  private Object expand(NodeEvent alias, int depth) {
    Anchored anchored = anchors.get(alias.getAnchor());
    if (anchored == null) {
      throw unreadable(
          alias.getStartMark(),
          "the alias *" + Excerpt.value(alias.getAnchor()) + " has no complete anchor before it");
    }
    budget.spend(anchored.cost(), depth + anchored.height());
    deepest = Math.max(deepest, depth + anchored.height());
    return anchored.value();
  }

  private List<Object> list(int depth) {
    List<Object> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(value(depth + 1));
    }
    parser.getEvent();
    return items;
  }

  private Mapping mapping(int depth) {
    Mapping mapping = new Mapping();
    List<Mapping> merged = null;
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      Event next = parser.peekEvent();
      String key = key(next.getStartMark(), depth + 1);
      Object value = value(depth + 1);
      if (key.equals("<<") && next instanceof ScalarEvent scalar && scalar.isPlain()) {
        if (merged != null) {
          throw unreadable(next.getStartMark(), "duplicate key \"<<\"; write <<: [*a, *b]");
        }
        merged = mergeSources(value, next.getStartMark());
      } else if (!mapping.put(key, value)) {
        repeatsKeys = true;
      }
    }
    parser.getEvent();
    if (merged != null) {
      for (Mapping source : merged) {
        budget.merge(source.members().size());
        mapping.inherit(source);
      }
    }
    return mapping;
  }

  private String key(Mark at, int depth) {
    Object key = value(depth);
    if (key instanceof Scalar scalar) {
      return scalar.text();
    }
    if (key instanceof String text) {
      return text;
    }
    throw unreadable(at, "a key must be text, not a list or an object");
  }

  private static List<Mapping> mergeSources(Object value, Mark at) {
    List<Mapping> sources = new ArrayList<>();
    for (Object source : value instanceof List<?> several ? several : List.of(value)) {
      if (!(source instanceof Mapping mapping)) {
        throw unreadable(at, "<< takes an object or a list of objects");
      }
      sources.add(mapping);
    }
    return sources;
  }

  static ManifestException unreadable(Mark at, String problem) {
    return unreadable(at.getLine() + 1L, at.getColumn() + 1, problem);
  }

  private static ManifestException unreadable(long line, int column, String problem) {
    return new ManifestException(
        Fault.UNREADABLE,
        "The body is not valid YAML at line " + line + ", column " + column + ": " + problem);
  }
}
