package dev.shareledger.cli.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.YamlSource;
import dev.shareledger.manifests.document.YamlTrees;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Cuts one file into objects. A document is passed on as the text that was written. Only what
 * cannot stand alone, such as the item of a {@code List}, is written out again, and then from the
 * node tree, where no scalar has been interpreted.
 *
 * <p>What the server cannot parse is refused here, where the line in the user's file is known.
 */
final class ManifestParser {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_LIST_DEPTH = 2;
  private static final int MAX_FAULTS = 100;
  private static final int LINE_WIDTH = 4096;
  private static final char NO_BREAK_SPACE = 0xa0;
  private static final Set<String> NAMESPACED =
      Set.of(
          "ResourceClaim",
          "ResourceClaimTemplate",
          "Pod",
          "ResourceQuota",
          "LimitRange",
          "PodGroup",
          "PodDisruptionBudget",
          "PersistentVolumeClaim");

  private final String file;
  private final String text;
  private final @Nullable String namespace;
  private final LoaderOptions loading = new LoaderOptions();
  private final Yaml yaml;
  private final List<Manifest> found = new ArrayList<>();

  // The parser counts code points and strings count chars; this is one place in both.
  private int codePoints;
  private int chars;

  private ManifestParser(String file, String text, @Nullable String namespace) {
    this.file = file;
    this.text = text;
    this.namespace = namespace;
    // Aliases are never expanded here, and limits on size are the server's to set.
    loading.setCodePointLimit(Integer.MAX_VALUE);
    loading.setMaxAliasesForCollections(Integer.MAX_VALUE);
    loading.setNestingDepthLimit(MAX_DEPTH);
    DumperOptions dumping = new DumperOptions();
    dumping.setWidth(LINE_WIDTH);
    dumping.setExplicitStart(true);
    this.yaml = new Yaml(loading, dumping);
  }

  /** {@code namespace} is given to namespaced objects that name none, and must match the others. */
  static List<Manifest> parse(String file, byte[] bytes, @Nullable String namespace) {
    ManifestParser parser = new ManifestParser(file, Decoder.toYaml(file, bytes), namespace);
    try {
      parser.refuseTags();
      Composer documents = new Composer(parser.events(), new Resolver(), parser.loading);
      while (documents.checkNode()) {
        parser.addDocument(documents.getNode());
      }
    } catch (MarkedYAMLException e) {
      String context = e.getContext() == null ? "" : e.getContext() + ": ";
      throw parser.withHint(
          Failure.error(parser.place(e.getProblemMark()) + ": " + context + e.getProblem()));
    } catch (ReaderException e) {
      String character = Character.toString(e.getCodePoint());
      long line = parser.lineOf(parser.text.indexOf(character));
      throw Failure.error(file + ":" + line + ": " + Excerpt.quoted(character) + " is not allowed");
    } catch (YAMLException | IllegalArgumentException e) {
      // The scanner lets an escape that is out of range through as the second of these.
      throw Failure.error(file + ": " + e.getMessage());
    }
    return parser.found;
  }

  /** Text pasted from a web page has spaces that YAML takes for letters, and nobody can see. */
  private Failure withHint(Failure syntax) {
    int at = text.indexOf(NO_BREAK_SPACE);
    if (at < 0) {
      return syntax;
    }
    return syntax.withDetail(
        "Line " + lineOf(at) + " has a no-break space (U+00A0), which is not a space to YAML.");
  }

  private long lineOf(int at) {
    return text.substring(0, at + 1).lines().count();
  }

  private Parser events() {
    return new ParserImpl(YamlSource.of(text), loading);
  }

  /** This needs a pass of its own, since the node tree drops a lone {@code !}. */
  private void refuseTags() {
    if (text.indexOf('!') < 0) {
      return;
    }
    Parser events = events();
    while (!events.checkEvent(Event.ID.StreamEnd)) {
      Event event = events.getEvent();
      String problem = YamlTrees.problemWithTag(event);
      if (problem != null) {
        throw Failure.error(place(event.getStartMark()) + ": " + problem);
      }
    }
  }

  private void addDocument(Node document) {
    if (document.getTag().equals(Tag.NULL)) {
      return;
    }
    MappingNode object = asObject(document);
    List<String> faults =
        Nodes.faults(object).stream()
            .limit(MAX_FAULTS)
            .map(fault -> place(fault.node().getStartMark()) + ": " + fault.problem())
            .toList();
    if (!faults.isEmpty()) {
      throw new Failure(Exit.ERROR, faults.get(0), faults.subList(1, faults.size()));
    }
    add(object, source(object), 0);
  }

  private void add(MappingNode object, @Nullable String source, int depth) {
    String origin = place(object.getStartMark());
    String kind = Nodes.text(Nodes.child(object, "kind"));
    // Aliases could multiply deeper lists without end, so they go to the server as they are.
    if (depth < MAX_LIST_DEPTH
        && kind.endsWith("List")
        && Nodes.child(object, "items") instanceof SequenceNode items) {
      items.getValue().forEach(item -> add(typed(asObject(item), object), null, depth + 1));
      return;
    }
    Node metadata = Nodes.child(object, "metadata");
    String own = Nodes.text(Nodes.child(metadata, "namespace"));
    if (namespace != null && NAMESPACED.contains(kind) && metadata instanceof MappingNode fields) {
      if (own.isEmpty()) {
        Node placed = Nodes.with(fields, "namespace", Nodes.string(namespace));
        add(Nodes.with(object, "metadata", placed), null, depth);
        return;
      }
      if (!own.equals(namespace)) {
        throw Failure.error(origin + ": its namespace is " + own + ", but -n says " + namespace);
      }
    }
    String name = Nodes.text(Nodes.child(metadata, "name"));
    found.add(new Manifest(origin, kind, own, name, source != null ? source : write(object)));
  }

  /** The items of a typed list, such as a NodeList, leave their kind and version to it. */
  private static MappingNode typed(MappingNode item, MappingNode list) {
    String kind = Nodes.text(Nodes.child(list, "kind")).replaceFirst("List$", "");
    Node version = Nodes.child(list, "apiVersion");
    MappingNode result = item;
    if (!kind.isEmpty() && Nodes.child(item, "kind") == null) {
      result = Nodes.with(result, "kind", Nodes.string(kind));
    }
    if (!kind.isEmpty() && version != null && Nodes.child(item, "apiVersion") == null) {
      result = Nodes.with(result, "apiVersion", version);
    }
    return result;
  }

  /**
   * The document as written. Null if a final newline could add to a block scalar's value, or if a
   * line is too long for YAML, as one of JSON may be.
   */
  private @Nullable String source(MappingNode document) {
    Mark start = document.getStartMark();
    String body = text.substring(offset(start), offset(document.getEndMark()));
    boolean ended = body.endsWith("\n");
    if (!ended
        && document.getFlowStyle() != DumperOptions.FlowStyle.FLOW
        && (body.contains("|") || body.contains(">"))) {
      return null;
    }
    if (body.lines().anyMatch(line -> line.getBytes(UTF_8).length > YamlTrees.MAX_LINE_BYTES / 2)) {
      return null;
    }
    return "---\n" + " ".repeat(start.getColumn()) + body + (ended ? "" : "\n");
  }

  private int offset(Mark mark) {
    chars = text.offsetByCodePoints(chars, mark.getIndex() - codePoints);
    codePoints = mark.getIndex();
    return chars;
  }

  private String write(Node node) {
    StringWriter written = new StringWriter();
    yaml.serialize(node, written);
    return written.toString();
  }

  private MappingNode asObject(Node node) {
    if (node instanceof MappingNode mapping) {
      return mapping;
    }
    throw Failure.error(place(node.getStartMark()) + ": expected an object with a kind");
  }

  private String place(@Nullable Mark mark) {
    return mark == null ? file : file + ":" + (mark.getLine() + 1);
  }
}
