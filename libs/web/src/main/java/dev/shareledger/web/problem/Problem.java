package dev.shareledger.web.problem;

import dev.shareledger.domain.value.FieldError;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.http.HttpStatus;
import tools.jackson.core.JsonGenerator;

/** An answer that is not a success. Throwing one from a route sends it. */
public final class Problem extends RuntimeException {
  public static final String MEDIA_TYPE = "application/problem+json";

  private static final long serialVersionUID = 1;
  private static final int MAX_QUOTED = 100;

  private final int status;
  private final String reason;
  private final transient List<FieldError> errors;

  public Problem(int status, String reason, String detail, List<FieldError> errors) {
    super(detail, null, false, false);
    this.status = status;
    this.reason = reason;
    this.errors = List.copyOf(errors);
  }

  public Problem(int status, String reason, String detail) {
    this(status, reason, detail, List.of());
  }

  public static Problem unreadable(String detail) {
    return new Problem(400, "Unreadable", detail);
  }

  public static Problem forbidden(String detail) {
    return new Problem(403, "Forbidden", detail);
  }

  public static Problem notFound(String detail) {
    return new Problem(404, "NotFound", detail);
  }

  public static Problem noCluster(String name) {
    return new Problem(404, "ClusterNotFound", "There is no cluster " + quoted(name) + ".");
  }

  public static Problem tooLarge(String detail) {
    return new Problem(413, "TooLarge", detail);
  }

  public static Problem invalid(String field, String detail) {
    return invalid(List.of(new FieldError(field, detail)));
  }

  public static Problem invalid(List<FieldError> errors) {
    FieldError first = errors.get(0);
    String more = errors.size() == 1 ? "" : " (and " + (errors.size() - 1) + " more)";
    return new Problem(422, "Invalid", first.field() + ": " + first.detail() + more, errors);
  }

  public static Problem overloaded(String detail) {
    return new Problem(429, "Overloaded", detail);
  }

  public static Problem unavailable(String detail) {
    return new Problem(503, "Unavailable", detail);
  }

  /** A problem that the HTTP server found, of which only the status is known. */
  static Problem ofStatus(int status, String detail) {
    String reason =
        switch (status) {
          case 400 -> "Unreadable";
          case 413 -> "TooLarge";
          case 500 -> "InternalError";
          case 503 -> "Unavailable";
          default -> title(status).replaceAll("[^A-Za-z]", "");
        };
    return new Problem(status, reason, detail);
  }

  /** A caller's text for a message, cut short if it is long. */
  public static String quoted(String text) {
    boolean cut = text.codePointCount(0, text.length()) > MAX_QUOTED;
    return "\""
        + (cut ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED)) + "..." : text)
        + "\"";
  }

  public int status() {
    return status;
  }

  public byte[] toJson() {
    return toJson(out -> {});
  }

  /** The body, with further members. */
  public byte[] toJson(Consumer<JsonGenerator> members) {
    return LedgerJson.write(
        out -> {
          out.writeStartObject();
          out.writeStringProperty("type", "urn:shareledger:problem:" + reason);
          out.writeStringProperty("title", title(status));
          out.writeNumberProperty("status", status);
          out.writeStringProperty("reason", reason);
          out.writeStringProperty("detail", getMessage());
          if (!errors.isEmpty()) {
            out.writePOJOProperty("errors", errors);
          }
          members.accept(out);
          out.writeEndObject();
        });
  }

  public void send(HttpServletResponse response) throws IOException {
    if (status == 429 || status == 503) {
      response.setHeader("Retry-After", "1");
    } else if (status == 401) {
      response.setHeader("WWW-Authenticate", "Bearer realm=\"shareledger\"");
    }
    Replies.send(response, status, toJson());
  }

  private static String title(int status) {
    HttpStatus known = HttpStatus.resolve(status);
    return known == null ? "Error" : known.getReasonPhrase();
  }
}
