package dev.shareledger.web.http;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes JSON answers, whatever the caller says that it accepts. */
public final class Replies {
  public static final String POSITION = "Ledger-Position";

  private Replies() {}

  public static void send(HttpServletResponse response, int status, byte[] body)
      throws IOException {
    response.setStatus(status);
    setType(response, status < 400 ? "application/json" : Problem.MEDIA_TYPE);
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }

  /** Says what an answer is, and that it must be neither cached nor taken for anything else. */
  public static void setType(HttpServletResponse response, String type) {
    response.setContentType(type);
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
  }

  public static void ok(HttpServletResponse response, long position, byte[] body)
      throws IOException {
    response.setHeader(POSITION, Long.toString(position));
    send(response, 200, body);
  }

  public static byte[] json(Object value) {
    return LedgerJson.MAPPER.writeValueAsBytes(value);
  }

  /** A page: {@code next} is null on the last one. */
  public static <T> byte[] list(
      List<T> items, @Nullable String next, BiConsumer<JsonGenerator, T> item) {
    return LedgerJson.write(
        out -> {
          out.writeStartObject();
          out.writeArrayPropertyStart("items");
          items.forEach(each -> item.accept(out, each));
          out.writeEndArray();
          out.writeStringProperty("next", next);
          out.writeEndObject();
        });
  }
}
