package dev.shareledger.manifests.cel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelOptions;
import dev.cel.common.CelSourceLocation;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypes;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.validator.CelValidator;
import dev.cel.validator.CelValidatorFactory;
import dev.cel.validator.validators.DurationLiteralValidator;
import dev.cel.validator.validators.HomogeneousLiteralValidator;
import dev.cel.validator.validators.TimestampLiteralValidator;
import dev.shareledger.manifests.document.Excerpt;
import org.jspecify.annotations.Nullable;

/** The language of selectors, and the checks that an expression must pass before it is run. */
final class SelectorCompiler {
  static final int MAX_BYTES = 10 << 10;
  static final Selector TOO_LONG = new Selector.Invalid("is longer than " + MAX_BYTES + " bytes");

  private static final int MAX_DEPTH = 100;

  static final CelOptions OPTIONS =
      CelOptions.current()
          .maxExpressionCodePointSize(MAX_BYTES)
          .maxParseRecursionDepth(MAX_DEPTH)
          .enableHeterogeneousNumericComparisons(true)
          .build();

  private final CelCompiler compiler;
  private final CelRuntime runtime;
  private final CelValidator literals;

  SelectorCompiler() {
    Functions functions = new Functions();
    QuantityFunctions.addTo(functions);
    SemverFunctions.addTo(functions);
    ListFunctions.addTo(functions);
    Regexes.addTo(functions);
    NetworkFunctions.addTo(functions);
    UrlFunctions.addTo(functions);
    FormatFunctions.addTo(functions);
    Rewrites.addTo(functions);
    var optionals = CelExtensions.optional();
    var strings = CelExtensions.strings();
    var lists = CelExtensions.lists();
    var sets = CelExtensions.sets();
    var comprehensions = CelExtensions.comprehensions();
    compiler =
        CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .setTypeProvider(DeviceView.TYPES)
            .addVar(DeviceView.NAME, DeviceView.TYPE)
            .addLibraries(CelExtensions.bindings(), optionals, strings, lists, sets, comprehensions)
            .addFunctionDeclarations(functions.declarations())
            .build();
    // This interpreter reports every node that it evaluates, which the step meter relies on.
    runtime =
        CelRuntimeFactory.legacyCelRuntimeBuilder()
            .setOptions(OPTIONS)
            .addLibraries(optionals, strings, lists, sets, comprehensions)
            .addFunctionBindings(functions.bindings())
            .build();
    literals =
        CelValidatorFactory.standardCelValidatorBuilder(compiler, runtime)
            .addAstValidators(
                HomogeneousLiteralValidator.newInstance("format"),
                DurationLiteralValidator.INSTANCE,
                TimestampLiteralValidator.INSTANCE)
            .build();
  }

  Selector compile(String expression) {
    if (expression.getBytes(UTF_8).length > MAX_BYTES) {
      return TOO_LONG;
    }
    try {
      CelAbstractSyntaxTree parsed = compiler.parse(expression).getAst();
      String problem = Nesting.problemWith(parsed.getExpr());
      if (problem != null) {
        return new Selector.Invalid(problem);
      }
      CelAbstractSyntaxTree checked = compiler.check(Rewrites.apply(parsed)).getAst();
      problem = problemWith(literals.validate(checked).getAst());
      return problem != null
          ? new Selector.Invalid(problem)
          : new Selector.Compiled(
              runtime.createProgram(checked), StepMeter.plan(checked.getExpr()));
    } catch (CelValidationException e) {
      return new Selector.Invalid("does not compile" + describe(e.getErrors().get(0)));
    } catch (CelEvaluationException | RuntimeException e) {
      return new Selector.Invalid("does not compile: " + Excerpt.sentence(e.getMessage()));
    }
  }

  private static @Nullable String problemWith(CelAbstractSyntaxTree checked) {
    CelType result = checked.getResultType();
    if (result.kind() != CelKind.BOOL && result.kind() != CelKind.DYN) {
      return "must give true or false, not " + Excerpt.value(CelTypes.format(result));
    }
    // It would fail before any value is reported, so the step meter could not count the failures.
    if (Expressions.all(checked.getExpr())
        .anyMatch(node -> node.getKind() == CelExpr.ExprKind.Kind.STRUCT)) {
      return "must not build an object with Type{...}";
    }
    if (CostEstimate.of(checked.getExpr()) > StepMeter.MAX_STEPS) {
      return "is too complex: it may take more than " + StepMeter.MAX_STEPS + " steps";
    }
    return Regexes.problemWithLiterals(checked.getExpr());
  }

  private static String describe(CelIssue issue) {
    CelSourceLocation at = issue.getSourceLocation();
    String where =
        at.getLine() < 1 ? "" : " at line " + at.getLine() + ", column " + (at.getColumn() + 1);
    String message =
        issue.getMessage().replace(" (in container '')", "").replaceFirst(" \\(candidates: .*", "");
    boolean ordering = message.matches(".*'_[<>]=?_' applied to .*(Quantity|Semver).*");
    return where
        + ": "
        + Excerpt.sentence(message)
        + (ordering ? "; use compareTo, isLessThan or isGreaterThan" : "");
  }
}
