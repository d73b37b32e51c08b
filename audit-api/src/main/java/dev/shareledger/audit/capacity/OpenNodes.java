package dev.shareledger.audit.capacity;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.ledger.format.LedgerJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.type.TypeReference;

/** The nodes on which a claim could be placed at a query's moment. */
final class OpenNodes {
  private static final String NODES =
      """
      select name, facts -> 'labels', name in (select name from views.objects_at(:view, 'Closure', :at))
      from views.objects_at(:view, 'Node', :at)
      where name = coalesce(:node, name) and facts ->> 'unschedulable' = 'false'
      """;
  private static final TypeReference<Map<String, String>> LABELS = new TypeReference<>() {};

  /** As JSON, since only a node selector needs them read. */
  private final Map<String, String> storedLabels = new HashMap<>();

  private final Map<String, Map<String, String>> labels = new HashMap<>();
  private final Map<List<String>, List<String>> byLabel = new HashMap<>();
  private final Map<NodeSelector, Boolean> verdicts = new HashMap<>();

  /** Those that would be open, but are lost, fenced or drained. */
  private final Set<String> closed = new HashSet<>();

  /** Takes a function that binds {@code :view}, {@code :at} and {@code :node}. */
  OpenNodes(Function<String, JdbcClient.StatementSpec> statement) {
    statement
        .apply(NODES)
        .query(
            row -> {
              if (row.getBoolean(3)) {
                closed.add(row.getString(1));
              } else {
                storedLabels.put(row.getString(1), row.getString(2));
              }
            });
  }

  /** The rule that a refusal would name, or null if an open node is in reach. */
  @Nullable Rule obstacleTo(Reach reach) {
    return anyIn(reach) ? null : closed.contains(reach.nodeName()) ? Rule.LOST : Rule.NODE;
  }

  private boolean anyIn(Reach reach) {
    NodeSelector selector = reach.nodeSelector();
    if (selector != null) {
      return verdicts.computeIfAbsent(selector, this::anyMatches);
    }
    return reach.allNodes() ? !storedLabels.isEmpty() : storedLabels.containsKey(reach.nodeName());
  }

  private boolean anyMatches(NodeSelector selector) {
    if (labels.isEmpty()) {
      storedLabels.forEach(
          (node, json) -> labels.put(node, LedgerJson.MAPPER.readValue(json, LABELS)));
      labels.forEach(
          (node, all) ->
              all.forEach(
                  (key, value) ->
                      byLabel
                          .computeIfAbsent(List.of(key, value), unused -> new ArrayList<>())
                          .add(node)));
    }
    return candidates(selector)
        .anyMatch(node -> labels.containsKey(node) && selector.matches(node, labels.get(node)));
  }

  /** A fleet may have a selector for each node or rack, and those must not each try every node. */
  private Stream<String> candidates(NodeSelector selector) {
    for (NodeSelector.Requirement field : selector.matchFields()) {
      if (field.operator() == NodeSelector.Operator.IN) {
        return field.values().stream();
      }
    }
    for (NodeSelector.Requirement label : selector.matchExpressions()) {
      if (label.operator() == NodeSelector.Operator.IN) {
        return label.values().stream()
            .flatMap(
                value -> byLabel.getOrDefault(List.of(label.key(), value), List.of()).stream());
      }
    }
    return labels.keySet().stream();
  }
}
