package dev.shareledger.audit.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.web.problem.Problem;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A path with a query, of the console or of the API. Whatever is added to it is escaped. */
public record Link(String path, Map<String, String> query) {
  public static Link to(String path) {
    return new Link(path, Map.of());
  }

  public Link then(String... segments) {
    StringBuilder longer = new StringBuilder(path);
    for (String segment : segments) {
      // These would address another route.
      if (segment.isEmpty()
          || segment.matches("\\.+")
          || segment.contains("/")
          || segment.contains("\\")) {
        throw Problem.invalid("name", Problem.quoted(segment) + " is not a name");
      }
      longer.append('/').append(encode(segment));
    }
    return new Link(longer.toString(), query);
  }

  /** Sets a parameter. Null or an empty text takes it out. */
  public Link with(String name, @Nullable Object value) {
    Map<String, String> all = new LinkedHashMap<>(query);
    all.compute(
        name,
        (unused, old) -> value == null || value.toString().isEmpty() ? null : value.toString());
    return new Link(path, all);
  }

  public Link without(String... names) {
    Map<String, String> all = new LinkedHashMap<>(query);
    List.of(names).forEach(all::remove);
    return new Link(path, all);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  public String url() {
    StringJoiner all = new StringJoiner("&", "?", "").setEmptyValue("");
    query.forEach((name, value) -> all.add(encode(name) + "=" + encode(value)));
    return path + all;
  }
}
