package dev.shareledger.manifests.cel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.SelectorEngine.Verdict;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorLimitsTest {
  private static final String DIGITS = "[0,1,2,3,4,5,6,7,8,9]";
  private static final String LONG_TEXT = "'" + "a".repeat(4000) + "'";

  private static String nested(int depth, String range, String body) {
    return (range + ".all(i, ").repeat(depth) + body + ")".repeat(depth);
  }

  private static String doubled(String first, String twice, String body) {
    return "cel.bind(v, "
        + first
        + ", "
        + ("cel.bind(v, " + twice + ", ").repeat(30)
        + body
        + ")".repeat(31);
  }

  static Stream<String> tooMuchWork() {
    return Stream.of(
        nested(8, "'0123456789'.split('')", "true"),
        nested(8, "'0123456789'.split('')", "true") + " || true",
        "lists.range(200).all(a, lists.range(200).exists(b, 1 / 0 == 1) || true)",
        "lists.range(2000000000 + 1).size() > 0",
        "lists.range(300).all(i, !isURL(" + LONG_TEXT + "))",
        "lists.range(300).all(i, format.uri().validate(" + LONG_TEXT + ").hasValue())",
        "cel.bind(u, url('/?' + " + LONG_TEXT + "), lists.range(5000).all(i, u == u))",
        "lists.range(5000).distinct().size() > 0",
        "sets.contains(lists.range(5000), lists.range(5000))",
        doubled("'ab'", "v + v", "v.size() > 0"),
        doubled("b'ab'", "v + v", "v.size() > 0"),
        doubled("[1]", "v + v", "v.size() > 0"),
        doubled("dyn(1)", "dyn([v, v])", "v == v"),
        doubled("1 / 0 == 1", "v || v", "v"),
        doubled("$A.slot == 1", "v && v", "v"),
        doubled("$A.firmware == 1", "v || v", "v"),
        doubled("'a'.matches('' + '(a{99}){99}')", "v || v", "v"),
        LONG_TEXT + ".replace('', " + LONG_TEXT + ").size() > 0",
        LONG_TEXT + ".split('').join(" + LONG_TEXT + ").size() > 0",
        LONG_TEXT + ".matches('(a?){600}b')",
        LONG_TEXT + ".findAll('a*b|a').size() > 0");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooMuchWork")
  void stopsAtTheLimitOnSteps(String expression) {
    assertThat(Gpu.verdict(expression))
        .isEqualTo(new Verdict(false, "the expression takes more than 1000000 steps", 1_000_001));
  }

  @Test
  void loopsThatArePlainlyTooLongAreRefusedWithoutRunning() {
    assertThat(Gpu.verdict(nested(4, DIGITS, "true")).matches()).isTrue();
    assertThat(Gpu.problem(nested(6, DIGITS, "true"))).startsWith("is too complex");
    assertThat(Gpu.problem(nested(4, "$A", "true"))).startsWith("is too complex");
    assertThat(Gpu.problem("cel.bind(d, " + DIGITS + ", " + nested(6, "d", "true") + ")"))
        .startsWith("is too complex");
  }

  @Test
  void theLengthIsLimitedInBytes() {
    assertThat(Gpu.problem("true" + " ".repeat(10_236))).isNull();
    assertThat(Gpu.problem("true" + " ".repeat(10_237))).isEqualTo("is longer than 10240 bytes");
    assertThat(Gpu.problem("'" + "é".repeat(5_200) + "' != ''"))
        .isEqualTo("is longer than 10240 bytes");
  }

  @Test
  void deepExpressionsAreRefusedWithoutOverflowingTheStack() {
    assertThat(
            Stream.of(
                "(".repeat(5000) + "true" + ")".repeat(5000),
                "[".repeat(5000) + "]".repeat(5000),
                "1" + "+1".repeat(5000) + ">0",
                "dyn(1)" + ".a".repeat(5000),
                "dyn(1)" + "[0]".repeat(3000),
                "true?true:".repeat(1000) + "true"))
        .allSatisfy(expression -> assertThat(Gpu.problem(expression)).contains("recursion limit"));
  }

  @Test
  void variablesCannotHideDepth() {
    String wrapped = "[".repeat(30) + "v" + "]".repeat(30);
    assertThat(Gpu.problem(doubled("1", wrapped, "v == v")))
        .startsWith("is nested more than 200 levels");
    assertThat(Gpu.problem("[1]" + (".map(v, " + wrapped + ")").repeat(30) + " == []"))
        .startsWith("is nested more than 200 levels");
  }

  @Test
  void aLongListOfAlternativesIsNotDeep() {
    assertThat(Gpu.verdict("$A.index == 0 || ".repeat(150) + "true").matches()).isTrue();
  }

  @Test
  void typesCannotBeMadeToDoubleWithoutEnd() {
    assertThat(Gpu.problem("[1]" + ".map(x, {x: x})".repeat(30) + ".size() > 0"))
        .isEqualTo("builds more than 6 maps with computed keys");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "((a{999}){999}){999}",
        "(a{1,100}){100,}",
        "(a{99}[)]){99}",
        "(a{99}\\)){99}",
        "(a{99}\\Q)\\E){99}",
        "(a{99})(?i){99}",
        "(a{99})\\Q\\E{99}",
        "(a{99}[[:alpha:])]){99}",
        "(a{99}[])]){99}"
      })
  void aHugeRegularExpressionIsNeverCompiled(String pattern) {
    assertThat(Gpu.problem("'a'.matches(r'" + pattern + "')")).contains("is too large");
    assertThat(Gpu.verdict("'a'.matches('' + r'" + pattern + "')").error())
        .contains("is too large");
  }

  @Test
  void stepsAreTheSameCachedOrNotAndOnEveryThread() {
    String expression = Gpu.expand("$A.exists(k, k == 'model') && $A.model.matches('^L[0-9]+')");
    Verdict first = new CelSelectors().evaluate(expression, Gpu.DRIVER, Gpu.DEVICE);
    assertThat(first.matches()).isTrue();
    assertThat(first.steps()).isBetween(20L, 200L);
    assertThat(IntStream.range(0, 500).parallel().mapToObj(i -> Gpu.verdict(expression)).distinct())
        .containsExactly(first);
  }
}
