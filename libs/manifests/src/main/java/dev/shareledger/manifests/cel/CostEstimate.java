package dev.shareledger.manifests.cel;

import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Finds loops that are plainly too long before they run. A range whose size cannot be told from the
 * text counts as one item: the {@link StepMeter} bounds those, so doubt need not refuse anything.
 */
final class CostEstimate {
  private static final int MAX_DEVICE_ENTRIES = 32;
  private static final int LIST_COST = 10;
  private static final int MAP_COST = 30;
  private static final Set<String> FREE_OPERATORS = Set.of("_&&_", "_||_", "_?_:_");

  private CostEstimate() {}

  static double of(CelExpr root) {
    return cost(root, Map.of());
  }

  private static double cost(CelExpr node, Map<String, Integer> sizes) {
    if (node.getKind() == CelExpr.ExprKind.Kind.COMPREHENSION) {
      return cost(node.comprehension(), sizes);
    }
    double total =
        switch (node.getKind()) {
          case CONSTANT -> 0;
          case LIST -> LIST_COST;
          case MAP -> MAP_COST;
          case CALL -> FREE_OPERATORS.contains(node.call().function()) ? 0 : 1;
          default -> 1;
        };
    for (CelExpr child : Expressions.children(node)) {
      total += cost(child, sizes);
    }
    return total;
  }

  private static double cost(CelExpr.CelComprehension loop, Map<String, Integer> sizes) {
    // cel.bind is a loop over nothing, whose accumulator is the bound variable.
    Map<String, Integer> inner = new HashMap<>(sizes);
    inner.remove(loop.iterVar());
    inner.remove(loop.iterVar2());
    inner.put(loop.accuVar(), size(loop.accuInit(), sizes));
    double round = cost(loop.loopCondition(), inner) + cost(loop.loopStep(), inner);
    return cost(loop.iterRange(), sizes)
        + cost(loop.accuInit(), sizes)
        + size(loop.iterRange(), sizes) * round
        + cost(loop.result(), inner);
  }

  private static int size(CelExpr range, Map<String, Integer> sizes) {
    return switch (range.getKind()) {
      case LIST -> range.list().elements().size();
      case MAP -> range.map().entries().size();
      case IDENT -> sizes.getOrDefault(range.ident().name(), 1);
      case SELECT -> isDomains(range) ? MAX_DEVICE_ENTRIES : 1;
      case CALL ->
          range.call().function().equals("_[_]") && isDomains(range.call().args().get(0))
              ? MAX_DEVICE_ENTRIES
              : 1;
      default -> 1;
    };
  }

  private static boolean isDomains(CelExpr node) {
    return node.getKind() == CelExpr.ExprKind.Kind.SELECT
        && node.select().operand().identOrDefault().name().equals("device");
  }
}
