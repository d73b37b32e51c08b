package dev.shareledger.audit.console;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Link;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.audit.console.session.ConsoleSettings;
import dev.shareledger.audit.console.session.Sessions;
import dev.shareledger.audit.console.session.SignIn;
import dev.shareledger.web.HttpClients;
import dev.shareledger.web.Origins;
import dev.shareledger.web.problem.BrokenAnswerException;
import dev.shareledger.web.problem.Problem;
import dev.shareledger.web.problem.ProblemAdvice;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.catalina.connector.ClientAbortException;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;

/** Serves each {@link Page} to those who have signed in. */
@Controller
final class PageRoutes {
  // A page holds a thread while its own requests need others.
  private static final int MAX_PAGES = 64;

  private final Map<String, Page> pages;
  private final Sessions sessions;
  private final Clusters clusters;
  private final Screens screens;
  private final ConsoleSettings settings;
  private final Semaphore places = new Semaphore(MAX_PAGES);
  private final Supplier<HttpClient> http = HttpClients.direct("console", Duration.ofSeconds(3));

  PageRoutes(
      List<Page> pages,
      Sessions sessions,
      Clusters clusters,
      Screens screens,
      ConsoleSettings settings) {
    this.pages = pages.stream().collect(Collectors.toMap(Page::name, page -> page));
    this.sessions = sessions;
    this.clusters = clusters;
    this.screens = screens;
    this.settings = settings;
  }

  @RequestMapping(
      path = {"/console/{cluster}", "/console/{cluster}/", "/console/{cluster}/{name}"},
      method = {RequestMethod.GET, RequestMethod.POST})
  void serve(
      @PathVariable String cluster,
      @PathVariable Optional<String> name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Screens.protect(response);
    Visit visit = null;
    boolean admitted = places.tryAcquire();
    try {
      if (!admitted) {
        throw Problem.overloaded("The console is busy.");
      }
      Link here = new Link(request.getRequestURI(), Forms.query(request));
      Sessions.Session session = sessions.of(request).orElse(null);
      if (session == null) {
        sendToSignIn(here, request, response);
        return;
      }
      visit =
          new Visit(
              session.caller(),
              api(request, session.token()),
              clusters.open(session.caller(), cluster),
              here,
              session.csrf(),
              clusters.offeredTo(session.caller()));
      screens.send(
          visit,
          name.isEmpty() ? first(visit) : view(visit, name.get(), session, request),
          response);
    } catch (BrokenAnswerException | ClientAbortException e) {
      throw e;
    } catch (RuntimeException e) {
      Problem problem = ProblemAdvice.toProblem(e, request, response);
      screens.html(
          visit == null ? "lost" : "problem",
          visit == null ? Map.of("problem", problem) : Map.of("visit", visit, "problem", problem),
          problem.status(),
          response);
    } finally {
      if (admitted) {
        places.release();
      }
    }
  }

  private static void sendToSignIn(
      Link here, HttpServletRequest request, HttpServletResponse response) {
    if (request.getHeader("HX-Request") != null) {
      // A script cannot follow a redirect to the identity provider, but the whole page can.
      response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
      response.setHeader("HX-Refresh", "true");
    } else if (request.getMethod().equals("POST")) {
      throw new Problem(401, "Unauthenticated", "Your session has ended, and nothing was done.");
    } else {
      Screens.redirect(Link.to(SignIn.START).with("next", here.url()).url(), response);
    }
  }

  private static View first(Visit visit) {
    return new View.Redirect(
        visit.page(visit.seesAll() ? "fleet" : visit.audits() ? "tenants" : "fit").url());
  }

  private View view(Visit visit, String name, Sessions.Session session, HttpServletRequest request)
      throws IOException {
    Page page = pages.get(name);
    if (page == null) {
      throw Problem.notFound("The console has no page " + Problem.quoted(name) + ".");
    }
    for (String parameter : visit.here().query().keySet()) {
      if (!page.parameters().contains(parameter)) {
        throw Problem.invalid(parameter, "is not something that this page takes");
      }
    }
    if (!request.getMethod().equals("POST")) {
      return page.show(visit);
    }
    Map<String, String> form = Forms.body(request);
    session.requireOwn(request, form);
    return page.submit(visit, form);
  }

  /** This process is reached where the request reached it, whatever its Host header says. */
  private Api api(HttpServletRequest request, String token) {
    String host = request.getLocalAddr().replaceFirst("%.*", "");
    String self = Origins.http(host, Integer.toString(request.getLocalPort()));
    String others = settings.api().isEmpty() ? self : settings.api();
    return new Api(http.get(), request.isSecure() ? others : self, others, token);
  }
}
