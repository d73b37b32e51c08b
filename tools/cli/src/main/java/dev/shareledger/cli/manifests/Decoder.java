package dev.shareledger.cli.manifests;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.shell.Failure;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Turns a file's bytes into YAML text, whichever editor or shell wrote them. */
final class Decoder {
  private static final char BYTE_ORDER_MARK = 0xfeff;

  private Decoder() {}

  static String toYaml(String file, byte[] bytes) {
    String text;
    try {
      text = charset(bytes).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw Failure.error(file + " is not UTF-8 or UTF-16 text");
    }
    if (!text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK) {
      text = text.substring(1);
    }
    return text.stripLeading().startsWith("{") ? fromJson(text).orElse(text) : text;
  }

  /** Without a byte order mark UTF-16 shows by the zero half of its first, ASCII, character. */
  private static Charset charset(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    if (bytes[0] == 0 || (bytes[0] == (byte) 0xfe && bytes[1] == (byte) 0xff)) {
      return UTF_16BE;
    }
    if (bytes[1] == 0 || (bytes[0] == (byte) 0xff && bytes[1] == (byte) 0xfe)) {
      return UTF_16LE;
    }
    return UTF_8;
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
