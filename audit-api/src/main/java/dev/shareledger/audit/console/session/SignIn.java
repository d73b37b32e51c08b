package dev.shareledger.audit.console.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.web.auth.AuthSettings;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways in and out, below {@code /console/-/}. Each returns where the browser goes next. */
public final class SignIn {
  public static final String START = "/console/-/sign-in";
  public static final String HOME = "/console/";

  private static final String COOKIE = "attempt";
  private static final Duration PATIENCE = Duration.ofMinutes(15);
  private static final Pattern ATTEMPT = Pattern.compile("([\\w-]+)\\.([\\w-]{43})\\.([\\w-]*)");
  private static final Pattern OWN_PAGE =
      Pattern.compile("/console/[a-z0-9][a-z0-9.-]*/[a-z.-]*(\\?[!-~]{0,8000})?");

  private final Sessions sessions;
  private final OneTimeLinks links;
  private final @Nullable Oidc oidc;

  public SignIn(
      Sessions sessions, OneTimeLinks links, AuthSettings auth, ConsoleSettings settings) {
    this.sessions = sessions;
    this.links = links;
    oidc = settings.clientId().isBlank() ? null : new Oidc(auth.issuer(), settings);
  }

  public boolean hasProvider() {
    return oidc != null;
  }

  public String start(String next, HttpServletResponse response) {
    Oidc.Attempt attempt = Oidc.Attempt.start();
    String url = provider().signInAt(attempt).toString();
    String kept = Base64.getUrlEncoder().withoutPadding().encodeToString(own(next).getBytes(UTF_8));
    sessions
        .cookies()
        .write(response, COOKIE, attempt.state() + "." + attempt.verifier() + "." + kept, PATIENCE);
    return url;
  }

  public String finish(
      Map<String, String> query, HttpServletRequest request, HttpServletResponse response) {
    Matcher kept = ATTEMPT.matcher(sessions.cookies().read(request, COOKIE));
    if (!kept.matches()
        || !kept.group(1).equals(query.get("state"))
        || kept.group(3).length() % 4 == 1) {
      throw new Problem(
          401, "Unauthenticated", "This sign-in was not begun in this browser, or took too long.");
    }
    sessions.cookies().write(response, COOKIE, "", Duration.ZERO);
    if (query.getOrDefault("code", "").isBlank()) {
      throw new Problem(
          401,
          "Unauthenticated",
          "The identity provider did not sign you in: "
              + Problem.quoted(query.getOrDefault("error", "no code"))
              + ".");
    }
    sessions.begin(
        response,
        provider()
            .accessToken(
                new Oidc.Attempt(kept.group(1), kept.group(2)), query.getOrDefault("code", "")));
    return own(new String(Base64.getUrlDecoder().decode(kept.group(3)), UTF_8));
  }

  public String enter(
      Map<String, String> query, HttpServletRequest request, HttpServletResponse response) {
    Optional<String> token = links.spend(query.getOrDefault("code", ""));
    if (token.isPresent()) {
      sessions.begin(response, token.get());
    } else if (sessions.of(request).isEmpty()) {
      throw new Problem(
          401,
          "Unauthenticated",
          "This link has been used, or is from before the server last started.");
    }
    return own(HOME + query.getOrDefault("cluster", "") + "/");
  }

  public void signOut(HttpServletResponse response) {
    sessions.end(response);
  }

  private Oidc provider() {
    if (oidc == null) {
      throw new Problem(401, "Unauthenticated", "You are not signed in.");
    }
    return oidc;
  }

  /** A sign-in must not be a way to send someone to another site. */
  private static String own(String next) {
    return OWN_PAGE.matcher(next).matches() ? next : HOME;
  }
}
