package dev.shareledger.cli.manifests;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Helpers for YAML's node tree, in which scalars are still the text that was written. */
final class Nodes {
  private static final int MAX_MERGE_DEPTH = 4;

  private Nodes() {}

  static @Nullable Node child(@Nullable Node node, String key) {
    return child(node, key, MAX_MERGE_DEPTH);
  }

  private static @Nullable Node child(@Nullable Node node, String key, int mergesLeft) {
    if (!(node instanceof MappingNode mapping) || mergesLeft < 0) {
      return null;
    }
    List<Node> merged = new ArrayList<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (text(entry.getKeyNode()).equals(key)) {
        return entry.getValueNode();
      }
      merged.addAll(merged(entry));
    }
    for (Node source : merged) {
      Node inherited = child(source, key, mergesLeft - 1);
      if (inherited != null) {
        return inherited;
      }
    }
    return null;
  }

  /** A scalar's text; empty for null and for anything else. */
  static String text(@Nullable Node node) {
    return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)
        ? scalar.getValue()
        : "";
  }

  /** A copy with the key set, since an alias may share the original. */
  static MappingNode with(MappingNode mapping, String key, Node value) {
    List<NodeTuple> entries = new ArrayList<>(mapping.getValue());
    entries.removeIf(entry -> text(entry.getKeyNode()).equals(key));
    entries.add(new NodeTuple(string(key), value));
    return new MappingNode(
        Tag.MAP,
        true,
        entries,
        mapping.getStartMark(),
        mapping.getEndMark(),
        mapping.getFlowStyle());
  }

  static Node string(String text) {
    return new ScalarNode(Tag.STR, text, null, null, DumperOptions.ScalarStyle.DOUBLE_QUOTED);
  }

  /** Something that YAML's syntax allows, but that no manifest can have. */
  record Fault(Node node, String problem) {}

  /** The faults anywhere under a node, in the order of the text. */
  static List<Fault> faults(Node root) {
    List<Fault> faults = new ArrayList<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node> open = new ArrayDeque<>(List.of(root));
    while (!open.isEmpty()) {
      Node node = open.remove();
      if (node instanceof ScalarNode || !seen.add(node)) {
        continue;
      }
      if (node.isTwoStepsConstruction()) {
        faults.add(new Fault(node, "this value has an alias of itself"));
      }
      if (node instanceof SequenceNode list) {
        open.addAll(list.getValue());
      } else if (node instanceof MappingNode mapping) {
        Set<String> keys = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
          problemWith(entry, keys)
              .ifPresent(problem -> faults.add(new Fault(entry.getKeyNode(), problem)));
          open.add(entry.getValueNode());
        }
      }
    }
    faults.sort(Comparator.comparingInt(fault -> fault.node().getStartMark().getIndex()));
    return faults;
  }

  private static Optional<String> problemWith(NodeTuple entry, Set<String> earlierKeys) {
    if (!(entry.getKeyNode() instanceof ScalarNode key)) {
      return Optional.of("a key must be text, not a list or an object");
    }
    if (!earlierKeys.add(key.getValue())) {
      return Optional.of("duplicate key \"" + key.getValue() + "\"");
    }
    return merged(entry).stream().allMatch(MappingNode.class::isInstance)
        ? Optional.empty()
        : Optional.of("<< takes an object or a list of objects");
  }

  /** What an entry merges into its mapping; nothing unless its key is {@code <<}. */
  private static List<Node> merged(NodeTuple entry) {
    if (!entry.getKeyNode().getTag().equals(Tag.MERGE)) {
      return List.of();
    }
    Node value = entry.getValueNode();
    return value instanceof SequenceNode list ? list.getValue() : List.of(value);
  }
}
