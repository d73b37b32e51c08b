package dev.shareledger.mirror.snapshot;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.document.Encodings;
import dev.shareledger.manifests.document.YamlItems;
import dev.shareledger.mirror.objects.KubeObject;
import dev.shareledger.mirror.objects.Pruner;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** Reads YAML or JSON of any length, gzipped or not, and hands over its objects. */
final class SnapshotFile {
  private static final int BUFFER = 1 << 16;

  /** Takes an object, with the line on which it begins or ends. */
  interface Sink {
    void accept(KubeObject object, int line);
  }

  private SnapshotFile() {}

  static void read(InputStream file, Sink sink) throws IOException {
    BufferedInputStream bytes = new BufferedInputStream(file, BUFFER);
    bytes.mark(2);
    boolean gzipped = bytes.read() == 0x1f && bytes.read() == 0x8b;
    bytes.reset();
    try (Reader text =
        new BufferedReader(
            Encodings.reader(gzipped ? new GZIPInputStream(bytes, BUFFER) : bytes), BUFFER)) {
      if (isJson(text)) {
        json(text, sink);
      } else {
        YamlItems.read(
            text,
            (json, listKind, listVersion, line) ->
                sink.accept(pruned(json, listKind, listVersion, line), line));
      }
    } catch (ManifestException e) {
      throw Failure.error(String.valueOf(e.getMessage()).replaceFirst("^The body is", "it is"));
    } catch (CharacterCodingException e) {
      throw Failure.error("it is not text in UTF-8 or UTF-16");
    } catch (EOFException e) {
      throw Failure.error("it has been cut short");
    }
  }

  /** YAML in braces leaves its first key bare. */
  private static boolean isJson(Reader text) throws IOException {
    text.mark(BUFFER);
    StringBuilder start = new StringBuilder();
    for (int read = 0, c = text.read();
        c >= 0 && start.length() < 2 && ++read < BUFFER - 1;
        c = text.read()) {
      if (!Character.isWhitespace(c)) {
        start.append((char) c);
      }
    }
    text.reset();
    return "{\"".contentEquals(start);
  }

  private static void json(Reader text, Sink sink) throws IOException {
    try (JsonParser parser = Pruner.JSON.createParser(ObjectReadContext.empty(), text)) {
      Consumer<KubeObject> items = item -> sink.accept(item, parser.currentLocation().getLineNr());
      while (parser.nextToken() != null) {
        items.accept(Pruner.list(parser, items));
      }
    } catch (JacksonException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw Failure.error(
          (e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ")
              + e.getOriginalMessage());
    }
  }

  private static KubeObject pruned(byte[] json, String listKind, String listVersion, int line) {
    try (JsonParser parser = Pruner.JSON.createParser(ObjectReadContext.empty(), json)) {
      parser.nextToken();
      return Pruner.object(parser, Pruner.itemKind(listKind), listVersion);
    } catch (JacksonException e) {
      throw Failure.error("line " + line + ": " + e.getOriginalMessage());
    }
  }
}
