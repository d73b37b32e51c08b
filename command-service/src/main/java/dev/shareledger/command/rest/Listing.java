package dev.shareledger.command.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.domain.value.Page;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Sends a page of live objects. Large ones fill it before its limit does. */
final class Listing {
  /** The form of a cursor's key in a list of a kind that has namespaces. */
  static final String NAMESPACED_KEY = "[a-z0-9-]+/[a-z0-9.-]+";

  private static final int MAX_BYTES = 8 * 1024 * 1024;

  private Listing() {}

  /** Part of one namespace's values, or for null of all, from the page's key on. */
  interface Source<T> {
    Page<T> page(@Nullable String namespace, String after, int limit);
  }

  /** The first values in a scope, by key: one more than the limit if there are so many. */
  static <T> NavigableMap<String, T> gather(
      Scope scope, String after, int limit, Source<T> source, Function<T, String> keyOf) {
    NavigableMap<String, T> found = new TreeMap<>();
    Consumer<T> add = item -> found.put(keyOf.apply(item), item);
    Set<String> only = scope.only();
    if (only == null) {
      source.page(null, after, limit + 1).items().forEach(add);
      return found;
    }
    for (String namespace :
        only.stream().sorted(Comparator.comparing(name -> name + "/")).toList()) {
      if (found.size() <= limit) {
        source.page(namespace, after, limit + 1).items().forEach(add);
      }
    }
    return found;
  }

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
