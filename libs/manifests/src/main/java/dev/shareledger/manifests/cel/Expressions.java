package dev.shareledger.manifests.cel;

import dev.cel.common.ast.CelExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Walks CEL's syntax trees. */
final class Expressions {
  private Expressions() {}

  static Stream<CelExpr> all(CelExpr root) {
    List<CelExpr> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(children(nodes.get(i)));
    }
    return nodes.stream();
  }

  static int lastId(CelExpr root) {
    return (int) all(root).mapToLong(CelExpr::id).max().orElseThrow();
  }

  /** In the order of evaluation; a method's receiver comes before its arguments. */
  static List<CelExpr> children(CelExpr node) {
    return switch (node.getKind()) {
      case SELECT -> List.of(node.select().operand());
      case CALL ->
          Stream.concat(node.call().target().stream(), node.call().args().stream()).toList();
      case LIST -> node.list().elements();
      case MAP ->
          node.map().entries().stream()
              .flatMap(entry -> Stream.of(entry.key(), entry.value()))
              .toList();
      case STRUCT -> node.struct().entries().stream().map(CelExpr.CelStruct.Entry::value).toList();
      case COMPREHENSION -> {
        CelExpr.CelComprehension loop = node.comprehension();
        yield List.of(
            loop.iterRange(),
            loop.accuInit(),
            loop.loopCondition(),
            loop.loopStep(),
            loop.result());
      }
      case CONSTANT, IDENT, NOT_SET -> List.of();
    };
  }
}
