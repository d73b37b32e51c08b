package dev.shareledger.manifests.cel;

import dev.cel.common.ast.CelExpr;
import dev.cel.common.values.CelByteString;
import dev.cel.runtime.CelEvaluationListener;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts the work of one evaluation, and stops it at the limit. cel-java has no such bound.
 *
 * <p>Every value costs one step plus its size, which pays for any function that is linear in its
 * operands. The others pay ahead, once their last operand is known: see {@link CallCosts}.
 */
final class StepMeter implements CelEvaluationListener {
  static final long MAX_STEPS = 1_000_000;
  static final int CHARACTERS_PER_STEP = 8;

  // The interpreter's errors are Java exceptions, which take as long as many operations.
  private static final int STEPS_PER_ERROR = 100;

  /**
   * What is known of an expression before it runs.
   *
   * @param uses by a node's id, the call or selection whose last operand it is
   */
  record Plan(@Nullable Use[] uses) {}

  /** An {@link Error}, because {@code ||} and {@code &&} absorb any exception and carry on. */
  static final class OutOfSteps extends Error {
    private static final long serialVersionUID = 1L;

    private OutOfSteps() {
      super("the expression takes more than " + MAX_STEPS + " steps", null, false, false);
    }
  }

  private record Use(long id, String function, List<CelExpr> operands) {}

  private final Plan plan;
  private final Object[] values;
  private @Nullable Use awaited;
  private long steps = 1;

  StepMeter(Plan plan) {
    this.plan = plan;
    this.values = new Object[plan.uses().length];
  }

  static Plan plan(CelExpr root) {
    Use[] uses = new Use[Expressions.lastId(root) + 1];
    for (CelExpr node : Expressions.all(root).toList()) {
      List<CelExpr> operands = Expressions.children(node);
      boolean consumes =
          node.getKind() == CelExpr.ExprKind.Kind.CALL
              || node.getKind() == CelExpr.ExprKind.Kind.SELECT;
      if (consumes && !operands.isEmpty()) {
        uses[(int) operands.get(operands.size() - 1).id()] =
            new Use(node.id(), node.callOrDefault().function(), operands);
      }
    }
    return new Plan(uses);
  }

  @Override
  public void callback(CelExpr node, Object value) {
    // Failures are not reported, but show as a call that got its operands and gave no value.
    if (awaited != null && awaited.id() != node.id()) {
      spend(STEPS_PER_ERROR);
    }
    spend(1 + size(value));
    values[(int) node.id()] = value;
    Use next = plan.uses()[(int) node.id()];
    awaited = next;
    if (next != null) {
      beforeCall(next);
    }
  }

  private void beforeCall(Use call) {
    List<CelExpr> operands = call.operands();
    if (CallCosts.isCostly(call.function())) {
      spend(CallCosts.of(call.function(), operands.stream().map(this::valueOf).toList()));
    } else if (operands.size() == 2) {
      Equality.check(call.function(), valueOf(operands.get(0)), valueOf(operands.get(1)));
    }
  }

  private Object valueOf(CelExpr operand) {
    return values[(int) operand.id()];
  }

  /** Counts a part as often as it occurs, since comparing and printing visit it that often. */
  static long size(Object value) {
    if (value instanceof String text) {
      return text.length() / CHARACTERS_PER_STEP;
    }
    if (value instanceof DeviceView) {
      return 0;
    }
    if (value instanceof Collection<?> items) {
      long total = 0;
      for (Object item : items) {
        total += 1 + size(item);
      }
      return total;
    }
    if (value instanceof Map<?, ?> map) {
      return size(map.keySet()) + size(map.values());
    }
    if (value instanceof Optional<?> optional) {
      return optional.map(StepMeter::size).orElse(0L);
    }
    if (value instanceof Url url) {
      return url.length() / CHARACTERS_PER_STEP;
    }
    if (value instanceof Semver version) {
      return size(version.toString());
    }
    return value instanceof CelByteString bytes ? bytes.size() / CHARACTERS_PER_STEP : 0;
  }

  private void spend(long more) {
    steps = Math.min(steps + Math.min(more, MAX_STEPS), MAX_STEPS + 1);
    if (steps > MAX_STEPS) {
      throw new OutOfSteps();
    }
  }

  long steps() {
    return steps;
  }
}
