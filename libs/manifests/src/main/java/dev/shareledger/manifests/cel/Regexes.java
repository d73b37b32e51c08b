package dev.shareledger.manifests.cel;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.shareledger.manifests.document.Excerpt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Kubernetes' {@code find} and {@code findAll}, and the bound on any regular expression's size. */
final class Regexes {
  // RE2/J expands counted repeats without a limit of its own, and recurses over the result.
  private static final int MAX_SIZE = 2_000;
  private static final int MAX_DEPTH = 50;
  private static final Set<String> FUNCTIONS = Set.of("matches", "find", "findAll");
  // An escape, a character class, a counted repeat, or any one character.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)\\\\Q.*?(?:\\\\E|$)|\\\\[pPx]\\{[^}]*\\}|\\\\.|\\(\\?[a-zA-Z-]*\\)"
              + "|\\[\\^?\\]?(?:\\[:\\^?[a-z]+:\\]|\\\\.|[^\\]])*\\]|\\{(\\d{1,4})(?:,(\\d{0,4}))?\\}|.");

  private Regexes() {}

  static void addTo(Functions functions) {
    functions.method(
        "find",
        Type.STRING,
        Type.STRING,
        Type.STRING,
        (text, pattern) -> findAll(text, pattern, 1).stream().findFirst().orElse(""));
    functions.method(
        "findAll",
        Type.STRINGS,
        Type.STRING,
        Type.STRING,
        (text, pattern) -> findAll(text, pattern, -1));
    functions.method(
        "findAll",
        Type.STRINGS,
        List.of(Type.STRING, Type.STRING, Type.INT),
        args -> findAll((String) args[0], (String) args[1], (Long) args[2]));
  }

  private static List<String> findAll(String text, String pattern, long limit) {
    List<String> found = new ArrayList<>();
    Matcher matcher = compile(pattern).matcher(text);
    int previousEnd = -1;
    while (found.size() != limit && matcher.find()) {
      // As in Go, an empty match right after another match does not count.
      if (matcher.end() != previousEnd) {
        found.add(matcher.group());
      }
      previousEnd = matcher.end();
    }
    return found;
  }

  /** What is wrong with the first faulty pattern that is written out in an expression. */
  static @Nullable String problemWithLiterals(CelExpr root) {
    try {
      Expressions.all(root)
          .filter(node -> FUNCTIONS.contains(node.callOrDefault().function()))
          .map(call -> Expressions.children(call).get(1).constantOrDefault())
          .filter(constant -> constant.getKind() == CelConstant.Kind.STRING_VALUE)
          .forEach(constant -> compile(constant.stringValue()));
      return null;
    } catch (IllegalArgumentException e) {
      return "does not compile: " + Excerpt.sentence(e.getMessage());
    }
  }

  private static Pattern compile(String pattern) {
    checkedSize(pattern);
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          Excerpt.quoted(pattern) + " is not a regular expression: " + e.getDescription(), e);
    }
  }

  /** About how many instructions a pattern compiles to, found without compiling it. */
  static long checkedSize(String pattern) {
    Deque<Long> groupStarts = new ArrayDeque<>();
    long total = 1;
    long last = 0;
    Matcher token = TOKEN.matcher(pattern);
    boolean fits = pattern.length() <= MAX_SIZE;
    while (fits && token.find()) {
      String text = token.group();
      if (text.equals("(")) {
        groupStarts.push(total++);
      } else if (text.equals(")") && !groupStarts.isEmpty()) {
        last = total - groupStarts.pop();
      } else if (token.group(1) != null) {
        String most =
            token.group(2) == null || token.group(2).isEmpty() ? token.group(1) : token.group(2);
        long copies = Math.max(1, Long.parseLong(most));
        total += last * (copies - 1);
        last *= copies;
      } else if (text.startsWith("(?") || text.equals("\\Q\\E") || "*+?".contains(text)) {
        // None of these is an item, so a repeat after one applies to what came before it.
        total++;
        last++;
      } else {
        last = text.startsWith("\\Q") ? text.length() : 1;
        total += last;
      }
      fits = total <= MAX_SIZE && groupStarts.size() <= MAX_DEPTH;
    }
    if (!fits) {
      throw new IllegalArgumentException(
          "the regular expression "
              + Excerpt.quoted(pattern)
              + " is too large; the limits are "
              + MAX_SIZE
              + " items with repeats written out, and "
              + MAX_DEPTH
              + " nested groups");
    }
    return total;
  }
}
