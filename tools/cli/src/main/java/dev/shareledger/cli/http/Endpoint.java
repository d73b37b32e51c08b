package dev.shareledger.cli.http;

import dev.shareledger.cli.dev.DevHome;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A server, and the token meant for it. */
public record Endpoint(URI server, @Nullable String token) {

  /**
   * Chooses by flags, then the environment, then the local dev server. A dev server's admin token
   * goes only to the address that it announced, and only while it runs.
   */
  public static Endpoint find(
      Terminal terminal, @Nullable String server, @Nullable String token, @Nullable Path data) {
    Optional<String> serverVariable = terminal.variable("SHARELEDGER_SERVER");
    Optional<String> tokenVariable = terminal.variable("SHARELEDGER_TOKEN");
    Path folder = data != null ? data : DevHome.of(terminal.environment()).lastData();
    URI chosen;
    if (server != null) {
      chosen = parse(server);
    } else if (data == null && serverVariable.isPresent()) {
      chosen = parse(serverVariable.get());
    } else {
      chosen = parse(DevHome.server(folder).orElseThrow(() -> noServer(folder)));
      if (serverVariable.isPresent() && !isSame(chosen, parse(serverVariable.get()))) {
        // --data overrode the variable, whose token belongs to that other server.
        tokenVariable = Optional.empty();
      }
    }
    Optional<String> given = token != null ? Optional.of(token) : tokenVariable;
    return new Endpoint(
        chosen, given.or(() -> adminToken(folder, chosen)).map(String::strip).orElse(null));
  }

  private static Optional<String> adminToken(Path data, URI server) {
    return DevHome.server(data)
        .filter(announced -> isSame(parse(announced), server))
        .flatMap(announced -> DevHome.adminToken(data));
  }

  private static Failure noServer(Path data) {
    return Failure.unavailable(
        "no server is given, and no dev server is running in " + data,
        "Start one with `shareledger dev`, or give --server or SHARELEDGER_SERVER.");
  }

  private static URI parse(String text) {
    String url = text.strip().replaceAll("/+$", "");
    String complaint = "the server must be a URL like http://127.0.0.1:8080, not \"" + text + "\"";
    try {
      URI uri = new URI(url);
      boolean web = "http".equals(uri.getScheme()) || "https".equals(uri.getScheme());
      boolean bare = uri.getRawQuery() == null && uri.getRawFragment() == null;
      if (!web || !bare || uri.getHost() == null || uri.getPort() > 65_535) {
        throw Failure.usage(complaint);
      }
      if (uri.getRawUserInfo() != null) {
        throw Failure.usage("the server's URL must hold no user or password; give --token");
      }
      return uri;
    } catch (URISyntaxException e) {
      throw Failure.usage(complaint);
    }
  }

  private static boolean isSame(URI one, URI other) {
    return canonical(one).equals(canonical(other));
  }

  private static String canonical(URI uri) {
    String host = uri.getHost().toLowerCase(Locale.ROOT);
    String address = host.equals("localhost") ? "127.0.0.1" : host;
    return uri.getScheme() + "://" + address + ":" + uri.getPort() + uri.getRawPath();
  }

  /** Leaves the token out. */
  @Override
  public String toString() {
    return server.toString();
  }
}
