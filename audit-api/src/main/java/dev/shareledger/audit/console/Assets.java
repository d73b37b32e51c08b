package dev.shareledger.audit.console;

import static java.util.Objects.requireNonNull;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.webjars.WebJarVersionLocator;

/**
 * The console's own files. Each address has a digest of its file, so a browser may keep it for
 * good.
 */
public final class Assets {
  static final String PATH = "/console/-/assets/";

  private record Asset(String type, byte[] bytes, String digest) {}

  private static final Map<String, Asset> FILES =
      Map.of(
          "console.css", load("text/css", new ClassPathResource("console.css", Assets.class)),
          "console.js", load("text/javascript", new ClassPathResource("console.js", Assets.class)),
          "icon.svg", load("image/svg+xml", new ClassPathResource("icon.svg", Assets.class)),
          "htmx.js",
              load(
                  "text/javascript",
                  new ClassPathResource(
                      requireNonNull(
                          new WebJarVersionLocator().fullPath("htmx.org", "dist/htmx.min.js")))));

  private Assets() {}

  private static Asset load(String type, ClassPathResource file) {
    try {
      byte[] bytes = file.getContentAsByteArray();
      return new Asset(type, bytes, Integer.toHexString(Arrays.hashCode(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String url(String name) {
    return PATH + name + "?v=" + requireNonNull(FILES.get(name)).digest();
  }

  static void send(String name, HttpServletResponse response) throws IOException {
    Asset asset = FILES.get(name);
    if (asset == null) {
      throw Problem.notFound("The console has no such file.");
    }
    response.setContentType(asset.type() + ";charset=UTF-8");
    response.setHeader("Cache-Control", "public, max-age=31536000, immutable");
    response.setContentLength(asset.bytes().length);
    response.getOutputStream().write(asset.bytes());
  }
}
