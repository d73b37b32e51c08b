package dev.shareledger.cli.json;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Writes block YAML that YAML 1.1 and 1.2 both read back as the same values. */
public final class YamlText {
  /** Words, quantities with a suffix, and UUIDs. Any other string is quoted. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "[A-Za-z]([\\w ./-]*[\\w./-])?"
              + "|\\d+([KMGTPE]i|[numkMGTP])"
              + "|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private static final Set<String> KEYWORDS =
      Set.of("y", "n", "yes", "no", "on", "off", "true", "false", "null");

  private YamlText() {}

  public static void write(Json json, String indent, Consumer<String> lines) {
    write(json, indent, indent, lines);
  }

  /** {@code lead} starts the first line; it differs from {@code indent} by a list's dashes. */
  private static void write(Json json, String lead, String indent, Consumer<String> lines) {
    if (isInline(json)) {
      lines.accept(lead + inline(json));
      return;
    }
    String start = lead;
    for (Json item : json.items()) {
      write(item, start + "- ", indent + "  ", lines);
      start = indent;
    }
    for (Map.Entry<String, Json> field : json.fields().entrySet()) {
      Json value = field.getValue();
      String key = start + string(field.getKey()) + ":";
      if (isInline(value)) {
        lines.accept(key + " " + inline(value));
      } else {
        lines.accept(key);
        write(value, value.isArray() ? indent : indent + "  ", lines);
      }
      start = indent;
    }
  }

  private static boolean isInline(Json json) {
    return json.fields().isEmpty() && json.items().isEmpty();
  }

  private static String inline(Json json) {
    return json.isString() ? string(json.text()) : JsonText.compact(json);
  }

  private static String string(String text) {
    boolean plain =
        PLAIN.matcher(text).matches() && !KEYWORDS.contains(text.toLowerCase(Locale.ROOT));
    return plain ? text : JsonText.quote(text);
  }
}
