package dev.shareledger.web.docs;

import static java.util.Objects.requireNonNull;

import dev.shareledger.web.http.Replies;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.webjars.WebJarVersionLocator;

/**
 * Serves the API's description. It holds no data, and a browser has no token yet, so it is public.
 */
@RestController
public final class DocsController {
  private static final String PAGE = "/docs";
  private static final String SCRIPT = "/docs/page.js";
  private static final String UI_SCRIPT = "/docs/swagger-ui-bundle.js";
  private static final String UI_STYLE = "/docs/swagger-ui.css";
  private static final String DESCRIPTION = "/v3/api-docs";

  public static final Set<String> PATHS = Set.of(PAGE, SCRIPT, UI_SCRIPT, UI_STYLE, DESCRIPTION);

  // Parsed at the first request, since most processes never get one.
  private final SingletonSupplier<byte[]> description = SingletonSupplier.of(Description::json);

  @GetMapping(DESCRIPTION)
  void description(HttpServletResponse response) throws IOException {
    Replies.send(response, 200, description.obtain());
  }

  @GetMapping(PAGE)
  void page(HttpServletResponse response) throws IOException {
    response.setHeader(
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'");
    send(response, "text/html", own("page.html"));
  }

  @GetMapping(SCRIPT)
  void script(HttpServletResponse response) throws IOException {
    send(response, "text/javascript", own("page.js"));
  }

  @GetMapping(UI_SCRIPT)
  void uiScript(HttpServletResponse response) throws IOException {
    send(response, "text/javascript", ofSwaggerUi("swagger-ui-bundle.js"));
  }

  @GetMapping(UI_STYLE)
  void uiStyle(HttpServletResponse response) throws IOException {
    send(response, "text/css", ofSwaggerUi("swagger-ui.css"));
  }

  private static ClassPathResource own(String name) {
    return new ClassPathResource(name, DocsController.class);
  }

  private static ClassPathResource ofSwaggerUi(String name) {
    return new ClassPathResource(
        requireNonNull(new WebJarVersionLocator().fullPath("swagger-ui", name)));
  }

  private static void send(HttpServletResponse response, String type, ClassPathResource file)
      throws IOException {
    response.setContentType(type + ";charset=UTF-8");
    try (InputStream in = file.getInputStream()) {
      in.transferTo(response.getOutputStream());
    }
  }
}
