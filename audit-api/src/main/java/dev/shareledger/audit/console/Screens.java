package dev.shareledger.audit.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.web.problem.BrokenAnswerException;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.util.Map;

/** Sends pages, redirects and downloads. */
final class Screens {
  // Forms leave only for the console, and nothing runs that is not one of its own files.
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private static final int MAX_PROBLEM_BYTES = 64 << 10;

  private final TemplateEngine templates = TemplateEngine.createPrecompiled(ContentType.Html);

  static void protect(HttpServletResponse response) {
    response.setHeader("Content-Security-Policy", POLICY);
    response.setHeader("Referrer-Policy", "same-origin");
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Cache-Control", "no-store");
  }

  void send(Visit visit, View view, HttpServletResponse response) throws IOException {
    if (view instanceof View.Html html) {
      html(html.template(), Map.of("visit", visit, "page", html.model()), html.status(), response);
    } else if (view instanceof View.Redirect redirect) {
      redirect(redirect.url(), response);
    } else if (view instanceof View.Download download) {
      download(visit.api(), download, response);
    }
  }

  void html(
      String template, Map<String, Object> parameters, int status, HttpServletResponse response)
      throws IOException {
    StringOutput out = new StringOutput();
    templates.render(template + ".jte", parameters, out);
    byte[] bytes = out.toString().getBytes(UTF_8);
    response.setStatus(status);
    response.setContentType("text/html;charset=UTF-8");
    response.setContentLength(bytes.length);
    response.getOutputStream().write(bytes);
  }

  static void redirect(String url, HttpServletResponse response) {
    response.setStatus(HttpServletResponse.SC_SEE_OTHER);
    response.setHeader("Location", url);
  }

  private static void download(Api api, View.Download download, HttpServletResponse response)
      throws IOException {
    HttpResponse<InputStream> source = api.open(download.route());
    try (InputStream body = source.body()) {
      if (source.statusCode() != HttpServletResponse.SC_OK) {
        Api.answer(source.statusCode(), new String(body.readNBytes(MAX_PROBLEM_BYTES), UTF_8), -1)
            .require();
      }
      response.setContentType(
          source.headers().firstValue("Content-Type").orElse("application/octet-stream"));
      response.setHeader(
          "Content-Disposition",
          "attachment; filename=\"" + download.file().replaceAll("[^\\w.-]", "_") + "\"");
      try {
        body.transferTo(response.getOutputStream());
      } catch (IOException e) {
        // A file that was cut short must not pass for a whole one.
        throw new BrokenAnswerException();
      }
    }
  }
}
