package dev.shareledger.web.auth;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Lets a request through only with a valid token, unless its path is exactly one of the public
 * ones.
 */
public final class SignInFilter extends HttpFilter {
  public static final Set<String> PROBES =
      Set.of("/actuator/health", "/actuator/health/liveness", "/actuator/health/readiness");

  private static final long serialVersionUID = 1;
  private static final String BEARER = "Bearer ";

  private final transient Tokens tokens;
  private final transient Predicate<String> exempt;

  public SignInFilter(AuthSettings settings, Set<String> publicPaths) {
    this(new Tokens(settings), Set.copyOf(publicPaths)::contains);
  }

  public SignInFilter(Tokens tokens, Predicate<String> exempt) {
    this.tokens = tokens;
    this.exempt = exempt;
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    String path = request.getRequestURI();
    if (!PROBES.contains(path) && !exempt.test(path)) {
      try {
        Caller caller = tokens.verify(bearerToken(request));
        // The routes below /v1 check for themselves. The rest, such as metrics, span every cluster.
        if (!path.startsWith("/v1/")) {
          caller.requireEverywhere(Permission.AUDIT);
        }
        request.setAttribute(Caller.ATTRIBUTE, caller);
      } catch (Problem problem) {
        problem.send(response);
        return;
      }
    }
    chain.doFilter(request, response);
  }

  public static String bearerToken(HttpServletRequest request) {
    String header = request.getHeader("Authorization");
    if (header == null || !header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      throw new Problem(
          401, "Unauthenticated", "Send a token in the header Authorization: Bearer <JWT>.");
    }
    return header.substring(BEARER.length()).strip();
  }
}
