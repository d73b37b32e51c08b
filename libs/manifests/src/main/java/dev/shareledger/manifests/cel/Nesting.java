package dev.shareledger.manifests.cel;

import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bounds the stack and the types that a parsed expression can need, before it is checked. */
final class Nesting {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_COMPUTED_KEYS = 6;

  private Nesting() {}

  static @Nullable String problemWith(CelExpr root) {
    // Each such map can double the size of a type, and with it the time that checking takes.
    if (Expressions.all(root).filter(Nesting::computesKeys).count() > MAX_COMPUTED_KEYS) {
      return "builds more than " + MAX_COMPUTED_KEYS + " maps with computed keys";
    }
    if (depth(root, Map.of()) > MAX_DEPTH) {
      return "is nested more than " + MAX_DEPTH + " levels deep, with its variables written out";
    }
    return null;
  }

  private static boolean computesKeys(CelExpr node) {
    return node.callOrDefault().function().equals("cel.@mapInsert")
        || node.mapOrDefault().entries().stream()
            .anyMatch(entry -> entry.key().getKind() != CelExpr.ExprKind.Kind.CONSTANT);
  }

  private static int depth(CelExpr node, Map<String, Integer> variables) {
    if (node.getKind() == CelExpr.ExprKind.Kind.COMPREHENSION) {
      return 1 + depth(node.comprehension(), variables);
    }
    int below = variables.getOrDefault(node.identOrDefault().name(), 0);
    return 1 + Math.max(below, deepest(Expressions.children(node), variables));
  }

  private static int depth(CelExpr.CelComprehension loop, Map<String, Integer> outer) {
    int range = depth(loop.iterRange(), outer);
    int start = depth(loop.accuInit(), outer);
    Map<String, Integer> inner = new HashMap<>(outer);
    inner.put(loop.iterVar(), range);
    if (!loop.iterVar2().isEmpty()) {
      inner.put(loop.iterVar2(), range);
    }
    inner.put(loop.accuVar(), start);
    int body = deepest(List.of(loop.loopCondition(), loop.loopStep(), loop.result()), inner);
    return Math.max(body, Math.max(range, start));
  }

  private static int deepest(List<CelExpr> nodes, Map<String, Integer> variables) {
    int deepest = 0;
    for (CelExpr node : nodes) {
      deepest = Math.max(deepest, depth(node, variables));
    }
    return deepest;
  }
}
