package dev.shareledger.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Failure;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** A path and query, with every part that came from the user escaped. */
public record Route(String path, String query) {
  public static final Route CLUSTERS = new Route("/v1/clusters", "");

  public static Route commands(String cluster) {
    return CLUSTERS.then(cluster);
  }

  public static Route audit(String cluster) {
    return new Route("/v1/audit/clusters", "").then(cluster);
  }

  public static Route ops(String cluster) {
    return new Route("/v1/ops/clusters", "").then(cluster);
  }

  public Route then(String... segments) {
    StringBuilder longer = new StringBuilder(path);
    for (String segment : segments) {
      // An empty name or a dot would address the collection or its parent instead.
      if (segment.isEmpty()
          || segment.equals(".")
          || segment.equals("..")
          || segment.contains("/")) {
        throw Failure.usage("\"" + segment + "\" is not a name");
      }
      longer.append('/').append(encode(segment));
    }
    return new Route(longer.toString(), query);
  }

  /** Adds a query parameter, unless its value is null. */
  public Route with(String name, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    String separator = query.isEmpty() ? "?" : "&";
    return new Route(path, query + separator + name + "=" + encode(value.toString()));
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  @Override
  public String toString() {
    return path + query;
  }
}
