package dev.shareledger.command.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.domain.value.Page;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;

/** Sends a page of live objects. Large ones fill it before its limit does. */
final class Listing {
  private static final int MAX_BYTES = 8 * 1024 * 1024;

  private Listing() {}

  static <T> void send(
      HttpServletResponse response,
      ClusterWriter.Reading<Page<T>> page,
      Paging paging,
      Function<T, String> keyOf,
      BiConsumer<JsonGenerator, T> writer)
      throws IOException {
    List<T> items = page.value().items();
    List<String> written = new ArrayList<>();
    for (long bytes = 0; written.size() < items.size() && bytes < MAX_BYTES; ) {
      T item = items.get(written.size());
      byte[] json = LedgerJson.write(out -> writer.accept(out, item));
      written.add(new String(json, UTF_8));
      bytes += json.length;
    }
    String last =
        written.size() < items.size()
            ? keyOf.apply(items.get(written.size() - 1))
            : page.value().last();
    Replies.ok(
        response,
        page.position(),
        Replies.list(written, paging.cursor(last), JsonGenerator::writeRawValue));
  }
}
