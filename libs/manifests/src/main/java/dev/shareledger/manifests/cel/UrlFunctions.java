package dev.shareledger.manifests.cel;

import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;

/** Kubernetes' library for URLs. */
final class UrlFunctions {
  private static final Type<Url> URL = Type.opaque("URL", Url.class);
  private static final Type<Object> PARAMETERS =
      new Type<>(MapType.create(SimpleType.STRING, Type.STRINGS.cel()), Object.class);

  private UrlFunctions() {}

  static void addTo(Functions functions) {
    functions.global("url", URL, Type.STRING, Url::parse);
    functions.global(
        "isURL", Type.BOOL, Type.STRING, text -> Functions.parses(text, Url::parseTarget));
    functions.method("getScheme", Type.STRING, URL, Url::scheme);
    functions.method("getHost", Type.STRING, URL, Url::host);
    functions.method("getHostname", Type.STRING, URL, Url::hostname);
    functions.method("getPort", Type.STRING, URL, Url::port);
    functions.method("getEscapedPath", Type.STRING, URL, Url::escapedPath);
    functions.method("getQuery", PARAMETERS, URL, Url::parameters);
  }
}
