package dev.shareledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.value.TypedTimes;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request's query parameters. One that the route does not know is refused, since a misspelt
 * {@code dryRun} or filter must not pass for none. The servlet's own parser is not used: it would
 * eat a body that curl has labelled as a form.
 */
public final class Query {
  private static final int MAX_TEXT = 512;
  // An unescaped + between a time of day and its offset arrives as a space.
  private static final Pattern LOST_PLUS =
      Pattern.compile(
          "(?i)(\\d:\\d\\d(?:[.,]\\d+)?(?: ?[ap]m)?(?: ?UTC| ?GMT| )?) (?=\\d\\d?(?::?\\d\\d)?$)");

  private final SortedMap<String, String> values = new TreeMap<>();
  private final Anchor anchor;

  public Query(@Nullable String raw, Set<String> known) {
    for (String pair : raw == null ? new String[0] : raw.split("&")) {
      if (pair.isEmpty()) {
        continue;
      }
      int equals = pair.indexOf('=');
      String name = decode(equals < 0 ? pair : pair.substring(0, equals));
      String value = equals < 0 ? "" : decode(pair.substring(equals + 1));
      if (!known.contains(name)) {
        throw Problem.invalid(
            name,
            "is not a parameter of this route, which takes "
                + (known.isEmpty() ? "none" : String.join(", ", new TreeSet<>(known))));
      }
      if (!Attribution.isRecordable(value)) {
        throw Problem.invalid(
            name, Problem.quoted(value) + " holds a control character or a noncharacter");
      }
      if (values.put(name, value) != null) {
        throw Problem.invalid(name, "is given twice");
      }
    }
    anchor = new Anchor(values.get("cursor"));
  }

  public static Query of(HttpServletRequest request, Set<String> known) {
    return new Query(request.getQueryString(), known);
  }

  /** Some names together with others. */
  public static Set<String> names(Set<String> some, String... others) {
    return Stream.concat(some.stream(), Stream.of(others)).collect(Collectors.toUnmodifiableSet());
  }

  private static String decode(String text) {
    try {
      // Through Latin-1, so that bytes that are not UTF-8 are refused and not replaced.
      byte[] bytes =
          URLDecoder.decode(text, StandardCharsets.ISO_8859_1)
              .getBytes(StandardCharsets.ISO_8859_1);
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw Problem.unreadable(
          "The query holds " + Problem.quoted(text) + ", which is not percent-encoded UTF-8.");
    }
  }

  /** Every parameter, in name order. */
  public Map<String, String> all() {
    return Collections.unmodifiableMap(values);
  }

  /** Free text, where empty means none. */
  public @Nullable String remark(String name, int maxLength) {
    String value = values.get(name);
    if (value != null && value.length() > maxLength) {
      throw Problem.invalid(
          name,
          Problem.quoted(value)
              + " has "
              + value.length()
              + " characters; the limit is "
              + maxLength);
    }
    return value == null || value.isEmpty() ? null : value;
  }

  /**
   * A name or filter. An empty one is refused: it is likely an unset variable, and would widen the
   * request.
   */
  public @Nullable String text(String name) {
    if ("".equals(values.get(name))) {
      throw Problem.invalid(name, "is empty; give it a value or leave it out");
    }
    return remark(name, MAX_TEXT);
  }

  public @Nullable String oneOf(String name, List<String> choices) {
    String value = text(name);
    if (value != null && !choices.contains(value)) {
      throw Problem.invalid(
          name, Problem.quoted(value) + " is not one of " + String.join(", ", choices));
    }
    return value;
  }

  public boolean flag(String name) {
    return "true".equals(oneOf(name, List.of("true", "false")));
  }

  public @Nullable Long number(String name, long min, long max) {
    String value = text(name);
    if (value == null) {
      return null;
    }
    if (!value.matches(min < 0 ? "-?[0-9]{1,18}" : "[0-9]{1,18}")
        || Long.parseLong(value) < min
        || Long.parseLong(value) > max) {
      throw Problem.invalid(
          name,
          Problem.quoted(value)
              + " is not a whole number from "
              + min
              + (max == Long.MAX_VALUE ? " up" : " to " + max));
    }
    return Long.valueOf(value);
  }

  /** A time as people type it. A relative one means the same on every page of a list. */
  public @Nullable Instant time(String name) {
    String value = text(name);
    if (value == null) {
      return null;
    }
    try {
      return TypedTimes.parse(LOST_PLUS.matcher(value).replaceFirst("$1+"), anchor.now());
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(name, Problem.quoted(value) + " " + e.getMessage());
    }
  }

  public Anchor anchor() {
    return anchor;
  }
}
