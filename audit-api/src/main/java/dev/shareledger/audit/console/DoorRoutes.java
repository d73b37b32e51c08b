package dev.shareledger.audit.console;

import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.session.ConsoleSettings;
import dev.shareledger.audit.console.session.OneTimeLinks;
import dev.shareledger.audit.console.session.Sessions;
import dev.shareledger.audit.console.session.SignIn;
import dev.shareledger.web.auth.SignInFilter;
import dev.shareledger.web.auth.Tokens;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;

/** What the console has outside any cluster: its front door, sign-in and files. */
@Controller
final class DoorRoutes {
  private final Sessions sessions;
  private final SignIn signIn;
  private final OneTimeLinks links;
  private final Tokens tokens;
  private final ConsoleSettings settings;
  private final Screens screens;
  private final Clusters clusters;

  DoorRoutes(
      Sessions sessions,
      SignIn signIn,
      OneTimeLinks links,
      Tokens tokens,
      ConsoleSettings settings,
      Screens screens,
      Clusters clusters) {
    this.sessions = sessions;
    this.signIn = signIn;
    this.links = links;
    this.tokens = tokens;
    this.settings = settings;
    this.screens = screens;
    this.clusters = clusters;
  }

  @GetMapping({"/", "/console"})
  void front(HttpServletResponse response) {
    Screens.redirect(SignIn.HOME, response);
  }

  @GetMapping(SignIn.HOME)
  void home(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Screens.protect(response);
    Sessions.Session session = sessions.of(request).orElse(null);
    if (session == null) {
      Screens.redirect(SignIn.START, response);
      return;
    }
    List<String> names = clusters.visibleTo(session.caller());
    if (names.size() == 1) {
      Screens.redirect(Link.to("/console").then(names.get(0)).url() + "/", response);
    } else {
      screens.html(
          "clusters",
          Map.of("names", names, "subject", session.caller().subject(), "csrf", session.csrf()),
          200,
          response);
    }
  }

  @GetMapping(Assets.PATH + "{name}")
  void asset(@PathVariable String name, HttpServletResponse response) throws IOException {
    Screens.protect(response);
    Assets.send(name, response);
  }

  @GetMapping(SignIn.START)
  void start(HttpServletRequest request, HttpServletResponse response) {
    Screens.protect(response);
    Screens.redirect(
        signIn.start(Forms.query(request).getOrDefault("next", ""), response), response);
  }

  @GetMapping("/console/-/callback")
  void callback(HttpServletRequest request, HttpServletResponse response) {
    Screens.protect(response);
    Screens.redirect(signIn.finish(Forms.query(request), request, response), response);
  }

  @GetMapping("/console/-/enter")
  void enter(HttpServletRequest request, HttpServletResponse response) {
    Screens.protect(response);
    Screens.redirect(signIn.enter(Forms.query(request), request, response), response);
  }

  @PostMapping("/console/-/sign-out")
  void signOut(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Screens.protect(response);
    Map<String, String> form = Forms.body(request);
    sessions
        .of(request)
        .ifPresent(
            session -> {
              session.requireOwn(request, form);
              signIn.signOut(response);
            });
    door("Signed out", "This browser no longer has your token.", 200, response);
  }

  /** For the command line, which has a token and no cookie. */
  @PostMapping("/console/-/links")
  void link(HttpServletRequest request, HttpServletResponse response) throws IOException {
    try {
      String token = SignInFilter.bearerToken(request);
      tokens.verify(token);
      if (!settings.links()) {
        throw Problem.notFound("Only a dev server has one-time links.");
      }
      Replies.send(
          response,
          201,
          Replies.json(Map.of("path", links.create(token, Forms.query(request).get("cluster")))));
    } catch (Problem problem) {
      problem.send(response);
    }
  }

  @ExceptionHandler
  void explain(Problem problem, HttpServletResponse response) throws IOException {
    door(
        problem.status() == 401 ? "Sign in" : "That did not work",
        String.valueOf(problem.getMessage()),
        problem.status(),
        response);
  }

  private void door(String title, String message, int status, HttpServletResponse response)
      throws IOException {
    screens.html(
        "door",
        Map.of(
            "title",
            title,
            "message",
            message,
            "provider",
            signIn.hasProvider(),
            "links",
            settings.links()),
        status,
        response);
  }
}
