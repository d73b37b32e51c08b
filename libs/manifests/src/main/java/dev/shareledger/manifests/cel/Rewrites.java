package dev.shareledger.manifests.cel;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExprConverter;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import java.util.HashMap;
import java.util.Map;

/** Changes a parsed expression where cel-java's interpreter would not answer as Kubernetes does. */
final class Rewrites {
  // A name with "@" cannot be written in an expression.
  private static final String LISTED = "@listed";

  private long lastId;

  private Rewrites(long lastId) {
    this.lastId = lastId;
  }

  static void addTo(Functions functions) {
    functions.global(
        LISTED,
        Type.ANY,
        Type.ANY,
        value -> value instanceof DeviceView view ? view.listed() : value);
  }

  static CelAbstractSyntaxTree apply(CelAbstractSyntaxTree parsed) {
    CelMutableExpr root = CelMutableExprConverter.fromCelExpr(parsed.getExpr());
    new Rewrites(Expressions.lastId(parsed.getExpr()))
        .rewrite(root, Map.of(DeviceView.NAME, DeviceView.NAME));
    return CelAbstractSyntaxTree.newParsedAst(
        CelMutableExprConverter.fromMutableExpr(root), parsed.getSource());
  }

  private void rewrite(CelMutableExpr node, Map<String, String> names) {
    switch (node.getKind()) {
      case IDENT ->
          node.ident().setName(names.getOrDefault(node.ident().name(), node.ident().name()));
      case COMPREHENSION -> rewrite(node.comprehension(), names);
      default ->
          CelNavigableMutableExpr.fromExpr(node)
              .children()
              .forEach(child -> rewrite(child.expr(), names));
    }
    // Every domain can be looked up, but "in" finds only those that the device has.
    if (node.getKind() == CelExpr.ExprKind.Kind.CALL && node.call().function().equals("@in")) {
      CelMutableExpr container = node.call().args().get(1);
      node.call()
          .setArg(
              1,
              CelMutableExpr.ofCall(
                  ++lastId, CelMutableExpr.CelMutableCall.create(LISTED, container)));
    }
  }

  private void rewrite(CelMutableExpr.CelMutableComprehension loop, Map<String, String> outer) {
    rewrite(loop.iterRange(), outer);
    rewrite(loop.accuInit(), outer);
    Map<String, String> names = new HashMap<>(outer);
    loop.setAccuVar(declare(loop.accuVar(), names));
    rewrite(loop.result(), names);
    loop.setIterVar(declare(loop.iterVar(), names));
    loop.setIterVar2(declare(loop.iterVar2(), names));
    rewrite(loop.loopCondition(), names);
    rewrite(loop.loopStep(), names);
  }

  // The interpreter works out a bound value where it is first used, among the variables there.
  // One that hid another of its name would be taken for it, so it gets a name of its own.
  private String declare(String name, Map<String, String> names) {
    boolean fromMacro = name.isEmpty() || name.startsWith("@") || name.startsWith("#");
    String unique = names.containsKey(name) && !fromMacro ? name + "@" + ++lastId : name;
    names.put(name, unique);
    return unique;
  }
}
