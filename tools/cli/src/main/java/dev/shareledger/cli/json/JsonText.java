package dev.shareledger.cli.json;

import dev.shareledger.cli.shell.Terminal;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Writes JSON. Strings are escaped so that they are also valid YAML. */
public final class JsonText {
  private JsonText() {}

  public static String quote(String text) {
    return '"' + Terminal.escape(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  static String compact(Json json) {
    if (json.isObject()) {
      StringJoiner fields = new StringJoiner(",", "{", "}");
      json.fields().forEach((name, field) -> fields.add(quote(name) + ":" + compact(field)));
      return fields.toString();
    }
    if (json.isArray()) {
      StringJoiner items = new StringJoiner(",", "[", "]");
      json.items().forEach(item -> items.add(compact(item)));
      return items.toString();
    }
    if (!json.isPresent()) {
      return "null";
    }
    return json.isString() ? quote(json.text()) : json.text();
  }

  /** Writes the value indented by two spaces a level, with {@code end} after its last line. */
  public static void write(Json json, String indent, String end, Consumer<String> lines) {
    write(json, indent, "", end, lines);
  }

  private static void write(
      Json json, String indent, String label, String end, Consumer<String> lines) {
    Map<String, Json> fields = json.fields();
    List<Json> items = json.items();
    int left = fields.size() + items.size();
    if (left == 0) {
      lines.accept(indent + label + compact(json) + end);
      return;
    }
    lines.accept(indent + label + (json.isObject() ? "{" : "["));
    for (Map.Entry<String, Json> field : fields.entrySet()) {
      left--;
      write(
          field.getValue(),
          indent + "  ",
          quote(field.getKey()) + ": ",
          left > 0 ? "," : "",
          lines);
    }
    for (Json item : items) {
      left--;
      write(item, indent + "  ", "", left > 0 ? "," : "", lines);
    }
    lines.accept(indent + (json.isObject() ? "}" : "]") + end);
  }
}
