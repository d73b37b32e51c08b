package dev.shareledger.manifests.document;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.util.List;

/**
 * The documents of one body, without the empty ones. Read each through {@link Field#root}.
 *
 * @param repeatsKeys whether {@link RepeatedKeys} has anything to find
 */
public record Documents(List<Object> roots, boolean repeatsKeys) {
  /** Parses JSON or YAML, in UTF-8 or UTF-16, telling them apart by the bytes alone. */
  public static Documents parse(byte[] body, int maxBytes) {
    if (body.length > maxBytes) {
      throw new ManifestException(
          Fault.TOO_LARGE,
          "The body has " + body.length + " bytes; the limit is " + (maxBytes >> 20) + " MiB.");
    }
    byte[] utf8 = Encodings.toUtf8(body);
    int first = skipSpace(utf8, 0);
    if (!holds(utf8, first, '{')) {
      return YamlTrees.parse(utf8);
    }
    try {
      return JsonTrees.parse(utf8);
    } catch (ManifestException notJson) {
      if (notJson.fault() != Fault.UNREADABLE) {
        throw notJson;
      }
      // Flow-style YAML begins with a brace too.
      try {
        return YamlTrees.parse(utf8);
      } catch (ManifestException notYaml) {
        boolean meantAsJson = holds(utf8, skipSpace(utf8, first + 1), '"');
        throw meantAsJson ? notJson : notYaml;
      }
    }
  }

  private static int skipSpace(byte[] text, int from) {
    int at = from;
    while (at < text.length && Character.isWhitespace(text[at])) {
      at++;
    }
    return at;
  }

  private static boolean holds(byte[] text, int at, char wanted) {
    return at < text.length && text[at] == wanted;
  }
}
