package dev.shareledger.cli.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.document.Encodings;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Turns a file's bytes into YAML text, whichever editor or shell wrote them. */
final class Decoder {
  private Decoder() {}

  static String toYaml(String file, byte[] bytes) {
    String text;
    try {
      text = new String(Encodings.toUtf8(bytes), UTF_8);
    } catch (ManifestException e) {
      throw Failure.error(e.getMessage().replace("The body", file));
    }
    return text.stripLeading().startsWith("{") ? fromJson(text).orElse(text) : text;
  }

  /**
   * Not all JSON is YAML 1.1: tabs, some raw characters and streams of objects are not. This copies
   * token by token, keeping line numbers, the spelling of numbers and any repeated keys.
   */
  private static Optional<String> fromJson(String json) {
    StringBuilder yaml = new StringBuilder(json.length());
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
      int line = 1;
      int depth = 0;
      boolean afterValue = false;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        yaml.append(afterValue && depth > 0 && !token.isStructEnd() ? "," : "");
        int tokenLine = parser.currentTokenLocation().getLineNr();
        int breaks = Math.max(tokenLine - line, afterValue && depth == 0 ? 1 : 0);
        yaml.append("\n".repeat(breaks)).append(depth == 0 ? "--- " : " ").append(spell(parser));
        line += breaks;
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        afterValue = token.isStructEnd() || token.isScalarValue();
      }
      return Optional.of(yaml.toString());
    } catch (JacksonException e) {
      // YAML's flow style starts with a brace too; if it is not that either, its parser says so.
      return Optional.empty();
    }
  }

  private static String spell(JsonParser parser) {
    return switch (parser.currentToken()) {
      case PROPERTY_NAME -> JsonText.quote(parser.getString()) + ":";
      case VALUE_STRING -> JsonText.quote(parser.getString());
      default -> parser.getString();
    };
  }
}
