package dev.shareledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.web.problem.Problem;
import java.util.Base64;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list is wanted. A cursor is the list's name and a key to go on from, so it stays
 * valid while the list grows.
 *
 * @param key empty for the first page
 */
public record Paging(String list, int limit, String key, Anchor anchor) {
  public static final Set<String> PARAMETERS = Set.of("limit", "cursor");

  private static final int DEFAULT_LIMIT = 100;
  private static final int MAX_LIMIT = 1_000;
  private static final int MAX_CURSOR = 2_048;

  /** Refuses a cursor from another list, or whose key does not have the given form. */
  public static Paging of(Query query, String list, String keyPattern) {
    int limit =
        requireNonNullElse(query.number("limit", 1, MAX_LIMIT), (long) DEFAULT_LIMIT).intValue();
    String cursor = query.remark("cursor", MAX_CURSOR);
    if (cursor == null) {
      return new Paging(list, limit, "", query.anchor());
    }
    String text = decode(Anchor.strip(cursor));
    String key = text.substring(text.indexOf(' ') + 1);
    if (!text.startsWith(list + " ") || !key.matches(keyPattern) || key.indexOf(0) >= 0) {
      throw Problem.invalid(
          "cursor", Problem.quoted(cursor) + " is not the \"next\" of a page of this list");
    }
    return new Paging(list, limit, key, query.anchor());
  }

  private static String decode(String cursor) {
    try {
      return new String(Base64.getUrlDecoder().decode(cursor), UTF_8);
    } catch (IllegalArgumentException e) {
      return "";
    }
  }

  public @Nullable String cursor(@Nullable Object next) {
    return next == null
        ? null
        : anchor.addTo(
            Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString((list + " " + next).getBytes(UTF_8)));
  }
}
