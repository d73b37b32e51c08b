package dev.shareledger.cli.manifests;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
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
      Node value = entry.getValueNode();
      if (entry.getKeyNode().getTag().equals(Tag.MERGE)) {
        merged.addAll(value instanceof SequenceNode list ? list.getValue() : List.of(value));
      } else if (text(entry.getKeyNode()).equals(key)) {
        return value;
      }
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

  /** The first key that repeats another of its mapping, anywhere under the node. */
  static Optional<Node> repeatedKey(Node root) {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Node> open = new ArrayDeque<>(List.of(root));
    while (!open.isEmpty()) {
      Node node = open.remove();
      if (node instanceof SequenceNode list && seen.add(node)) {
        open.addAll(list.getValue());
      } else if (node instanceof MappingNode mapping && seen.add(node)) {
        Set<String> keys = new HashSet<>();
        for (NodeTuple entry : mapping.getValue()) {
          if (entry.getKeyNode() instanceof ScalarNode key && !keys.add(key.getValue())) {
            return Optional.of(key);
          }
          open.add(entry.getValueNode());
        }
      }
    }
    return Optional.empty();
  }
}
