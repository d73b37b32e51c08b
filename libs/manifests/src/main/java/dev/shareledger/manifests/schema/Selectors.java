package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Field;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code selectors} of a class or a request, and compiles each. */
public final class Selectors {
  private static final int MAX_SELECTORS = 32;
  private static final Shape SELECTOR = Shape.of("cel");
  private static final Shape CEL = Shape.of("expression");

  private Selectors() {}

  public static List<String> read(Field selectors, CelSelectors compiler) {
    List<String> expressions = new ArrayList<>();
    for (Field selector : selectors.items(MAX_SELECTORS)) {
      if (!selector.requireObject()) {
        continue;
      }
      Field cel = SELECTOR.check(selector).get("cel");
      if (!cel.requireObject()) {
        continue;
      }
      Field field = CEL.check(cel).get("expression");
      String expression = field.requiredText();
      if (expression != null) {
        String problem = compiler.problemWith(expression);
        if (problem != null) {
          field.tolerance().rejectValue(problem);
        }
        expressions.add(expression);
      }
    }
    return expressions;
  }
}
