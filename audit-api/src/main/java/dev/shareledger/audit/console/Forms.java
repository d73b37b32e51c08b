package dev.shareledger.audit.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads queries and forms. A field that was left empty counts as not given. */
final class Forms {
  static final int MAX_BYTES = 1 << 20;

  private Forms() {}

  static Map<String, String> query(HttpServletRequest request) {
    return parse(requireNonNullElse(request.getQueryString(), ""));
  }

  static Map<String, String> body(HttpServletRequest request) throws IOException {
    byte[] bytes = request.getInputStream().readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw Problem.tooLarge("The form is larger than 1 MiB.");
    }
    return parse(new String(bytes, UTF_8));
  }

  private static Map<String, String> parse(String encoded) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String pair : encoded.split("&")) {
      String[] parts = pair.split("=", 2);
      try {
        String value = parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8);
        // The first line of a manifest may be indented like the rest.
        value = value.contains("\n") ? value.stripTrailing() : value.strip();
        String name = URLDecoder.decode(parts[0], UTF_8);
        if (!value.isEmpty() && fields.put(name, value) != null) {
          throw Problem.invalid(name, "is given twice");
        }
      } catch (IllegalArgumentException e) {
        throw Problem.unreadable(Problem.quoted(pair) + " is not percent-encoded.");
      }
    }
    return fields;
  }
}
