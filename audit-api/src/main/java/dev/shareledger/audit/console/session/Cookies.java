package dev.shareledger.audit.console.session;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.http.ResponseCookie;

/** Cookies that no script can read, and that are sent to the console alone. */
record Cookies(boolean secure) {
  private static final int PART = 3_800;
  private static final int MAX_PARTS = 5;

  /**
   * The prefix keeps a neighbouring host from planting one, but needs the whole site as its path.
   */
  private String nameOf(String name, int part) {
    return (secure ? "__Host-" : "") + "shareledger-" + name + (part == 0 ? "" : "-" + part);
  }

  /** Empty if there is none. */
  String read(HttpServletRequest request, String name) {
    Map<String, String> all = new HashMap<>();
    for (Cookie cookie : requireNonNullElse(request.getCookies(), new Cookie[0])) {
      all.putIfAbsent(cookie.getName(), cookie.getValue());
    }
    return IntStream.range(0, MAX_PARTS)
        .mapToObj(part -> all.get(nameOf(name, part)))
        .takeWhile(Objects::nonNull)
        .collect(Collectors.joining());
  }

  /** In parts, since a token with many groups outgrows one cookie. An empty value removes it. */
  void write(HttpServletResponse response, String name, String value, Duration life) {
    if (value.length() > PART * MAX_PARTS) {
      throw Problem.tooLarge(
          "The token has "
              + value.length()
              + " characters, and a browser can keep "
              + PART * MAX_PARTS
              + ". Have the issuer list fewer groups.");
    }
    // One more than it needs, to end whatever was longer before.
    for (int part = 0;
        part < MAX_PARTS && (value.isEmpty() || (part - 1) * PART < value.length());
        part++) {
      String piece =
          value.substring(
              Math.min(value.length(), part * PART), Math.min(value.length(), (part + 1) * PART));
      response.addHeader(
          "Set-Cookie",
          ResponseCookie.from(nameOf(name, part), piece)
              .path(secure ? "/" : "/console")
              .httpOnly(true)
              .secure(secure)
              .sameSite("Lax")
              .maxAge(piece.isEmpty() ? Duration.ZERO : life)
              .build()
              .toString());
    }
  }
}
