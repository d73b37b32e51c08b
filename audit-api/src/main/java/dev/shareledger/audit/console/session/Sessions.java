package dev.shareledger.audit.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Tokens;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A session is the user's own token in a cookie, so that any replica can serve it. It ends with the
 * token.
 */
public final class Sessions {
  private static final String COOKIE = "session";

  /** Someone who has signed in. */
  public record Session(Caller caller, String token) {
    /** Another site cannot make this, since it cannot read the token. */
    public String csrf() {
      return Hash.of(("csrf " + token).getBytes(UTF_8)).toString();
    }

    /** Refuses a form that did not come from one of the console's own pages. */
    public void requireOwn(HttpServletRequest request, Map<String, String> form) {
      String site = request.getHeader("Sec-Fetch-Site");
      if ((site != null && !site.equals("same-origin"))
          || !MessageDigest.isEqual(
              csrf().getBytes(UTF_8), form.getOrDefault("csrf", "").getBytes(UTF_8))) {
        throw Problem.forbidden(
            "This form did not come from the console, or is from before you last signed in. Nothing was done. Open its page again.");
      }
    }

    /** Leaves the token out. */
    @Override
    public String toString() {
      return "the session of " + caller.subject();
    }
  }

  private final Tokens tokens;
  private final Cookies cookies;

  public Sessions(Tokens tokens, ConsoleSettings settings) {
    this.tokens = tokens;
    cookies = new Cookies(settings.url().startsWith("https:"));
  }

  Cookies cookies() {
    return cookies;
  }

  public Optional<Session> of(HttpServletRequest request) {
    String token = cookies.read(request, COOKIE);
    try {
      return token.isEmpty()
          ? Optional.empty()
          : Optional.of(new Session(tokens.verify(token), token));
    } catch (Problem problem) {
      if (problem.status() == 401) {
        return Optional.empty();
      }
      throw problem;
    }
  }

  /** Throws if the API would not accept the token. */
  void begin(HttpServletResponse response, String token) {
    cookies.write(
        response, COOKIE, token, Duration.between(Instant.now(), tokens.verify(token).expires()));
  }

  void end(HttpServletResponse response) {
    cookies.write(response, COOKIE, "", Duration.ZERO);
  }
}
