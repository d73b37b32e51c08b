package dev.shareledger.manifests.cel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import dev.shareledger.manifests.document.Excerpt;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A URL as Go reads it, which is looser than {@link java.net.URI}. Nothing here ever looks a name
 * up or opens a connection.
 *
 * @param user the text before the host, with its {@code @}
 * @param host with its port
 * @param path escaped; what follows the scheme if that is not a slash, as in {@code mailto:a@b}
 */
record Url(String scheme, String user, String host, String path, String query, String fragment) {
  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*+):");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");
  private static final Pattern BAD_ESCAPE = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final Pattern ESCAPED_ASCII = Pattern.compile("%(?!25)[0-7]");
  private static final Pattern USER = Pattern.compile("[\\w.~!$&'()*+,;=:%@-]*+");
  private static final Pattern HOST =
      Pattern.compile("[\\w.~!$&'()*+,;=:%\\[\\]<>\"\\P{ASCII}-]*+");
  private static final Pattern PORT = Pattern.compile("(:[0-9]*+)?");
  private static final Pattern ESCAPED_PATH = Pattern.compile("[\\w.~!$&'()*+,;=:%@\\[\\]/-]*+");
  private static final Pattern NEEDS_ESCAPE = Pattern.compile("[^\\w.~$&+,;=:@/-]");

  /** Kubernetes checks a URL as the target of a request, and only then cuts off its fragment. */
  static Url parse(String text) {
    parseTarget(text);
    int hash = text.indexOf('#');
    return hash < 0
        ? parse(text, "", false)
        : parse(text.substring(0, hash), text.substring(hash + 1), false);
  }

  /** An absolute URL or an absolute path, in which {@code #} means nothing. */
  static Url parseTarget(String text) {
    return parse(text, "", true);
  }

  private static Url parse(String text, String fragment, boolean target) {
    Matcher start = SCHEME.matcher(text);
    String scheme = start.lookingAt() ? start.group(1).toLowerCase(Locale.ROOT) : "";
    String[] parts = text.substring(scheme.isEmpty() ? 0 : start.end()).split("\\?", 2);
    String path = parts[0];
    String query = parts.length > 1 ? parts[1] : "";
    require(!CONTROL.matcher(text).find() && isEscaped(fragment), text);
    if (!path.startsWith("/")) {
      require(!scheme.isEmpty() || text.equals("*"), text);
      return new Url(scheme, "", "", path, query, fragment);
    }
    String authority = "";
    if (path.startsWith("//") && (!scheme.isEmpty() || !(target || path.startsWith("///")))) {
      int end = (path + "/").indexOf('/', 2);
      authority = path.substring(2, end);
      path = path.substring(end);
    }
    String user = authority.substring(0, authority.lastIndexOf('@') + 1);
    String host = authority.substring(user.length());
    require(isEscaped(authority) && isEscaped(path), text);
    require(USER.matcher(user).matches() && isHost(host), text);
    return new Url(scheme, user, unescaped(host), escaped(path), query, fragment);
  }

  private static void require(boolean condition, String text) {
    if (!condition) {
      throw new IllegalArgumentException(
          Excerpt.quoted(text) + " is not a URL such as https://example.com/a or /a");
    }
  }

  private static boolean isHost(String host) {
    int port = host.contains(":") ? host.lastIndexOf(':') : host.length();
    if (host.startsWith("[")) {
      port = host.lastIndexOf(']') + 1;
      String address = host.substring(1, Math.max(port - 1, 1)).split("%25", 2)[0];
      if (!address.contains(":") || !InetAddresses.isInetAddress(address)) {
        return false;
      }
    }
    return host.lastIndexOf('[') <= 0
        && PORT.matcher(host.substring(port)).matches()
        && HOST.matcher(host).matches()
        && !ESCAPED_ASCII.matcher(host).find();
  }

  private static boolean isEscaped(String text) {
    return !BAD_ESCAPE.matcher(text).find();
  }

  private static String unescaped(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  /** As it was written, unless that needs escaping; then it is spelt afresh, byte by byte. */
  private static String escaped(String path) {
    if (ESCAPED_PATH.matcher(path).matches()) {
      return path;
    }
    String bytes = new String(path.replace("+", "%2B").getBytes(UTF_8), ISO_8859_1);
    return NEEDS_ESCAPE
        .matcher(URLDecoder.decode(bytes, ISO_8859_1))
        .replaceAll(
            each ->
                "%" + HexFormat.of().withUpperCase().toHexDigits((byte) each.group().charAt(0)));
  }

  String escapedPath() {
    return scheme.isEmpty() || path.startsWith("/") ? path : "";
  }

  /** Without the port, and without the brackets of an IPv6 address. */
  String hostname() {
    String name = host.substring(0, portStart());
    return name.startsWith("[") && name.endsWith("]") ? name.substring(1, name.length() - 1) : name;
  }

  String port() {
    return host.substring(Math.min(portStart() + 1, host.length()));
  }

  private int portStart() {
    int colon = host.lastIndexOf(':');
    return colon >= 0 && PORT.matcher(host.substring(colon)).matches() ? colon : host.length();
  }

  /** The values of each key, without the pairs that cannot be read. */
  Map<String, List<String>> parameters() {
    Map<String, List<String>> parameters = new TreeMap<>();
    for (String pair : query.split("&", -1)) {
      if (!pair.isEmpty() && !pair.contains(";") && isEscaped(pair)) {
        String[] parts = pair.split("=", 2);
        parameters
            .computeIfAbsent(URLDecoder.decode(parts[0], UTF_8), unused -> new ArrayList<>())
            .add(parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
      }
    }
    return parameters;
  }

  int length() {
    return Stream.of(scheme, user, host, path, query, fragment).mapToInt(String::length).sum();
  }
}
