package dev.shareledger.manifests.cel;

import com.google.common.primitives.Ints;
import dev.cel.common.ast.CelConstant;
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
    if (node.getKind() == CelExpr.ExprKind.Kind.CALL) {
      total += work(node, sizes);
    }
    for (CelExpr child : Expressions.children(node)) {
      total += cost(child, sizes);
    }
    return total;
  }

  private static double work(CelExpr node, Map<String, Integer> sizes) {
    CelExpr.CelCall call = node.call();
    return switch (call.function()) {
      case "lists.range" -> size(node, sizes);
      case "includes" ->
          Math.min(size(call.target().orElseThrow(), sizes), ListFunctions.MAX_INCLUDED);
      default -> CallCosts.least(call.function());
    };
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
      case SELECT -> sizeInDevice(range);
      case CALL ->
          range.call().function().equals("lists.range")
              ? wholeNumber(range.call().args().get(0))
              : sizeInDevice(range);
      default -> 1;
    };
  }

  private static int wholeNumber(CelExpr node) {
    CelConstant constant = node.constantOrDefault();
    return constant.getKind() == CelConstant.Kind.INT64_VALUE
        ? Ints.saturatedCast(Math.max(constant.int64Value(), 0))
        : 1;
  }

  /** Two steps into {@code device} lead to maps, and a third to what may be a list of values. */
  private static int sizeInDevice(CelExpr node) {
    int depth = 0;
    CelExpr at = node;
    while (at.getKind() == CelExpr.ExprKind.Kind.SELECT
        || at.callOrDefault().function().equals("_[_]")) {
      at = Expressions.children(at).get(0);
      depth++;
    }
    if (!at.identOrDefault().name().equals(DeviceView.NAME)) {
      return 1;
    }
    return depth > 2 ? ListFunctions.MAX_INCLUDED : MAX_DEVICE_ENTRIES;
  }
}
