package dev.shareledger.mirror.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.Json;
import dev.shareledger.mirror.objects.KubeObject;
import dev.shareledger.mirror.objects.MirroredKind;
import dev.shareledger.mirror.objects.Pruner;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** A kind in the version in which the cluster serves it. */
record Served(MirroredKind kind, String version) {
  static final Duration PATIENCE = Duration.ofSeconds(70);

  /** What a page says of its list. The token for the next page is empty on the last. */
  record Page(String resourceVersion, String next) {}

  String apiVersion() {
    return kind.apiVersion(version);
  }

  String path() {
    return (kind.group().isEmpty() ? "/api/" : "/apis/") + apiVersion() + "/" + kind.plural();
  }

  /** The path of a watch that the server ends after a time. */
  String watch(String resourceVersion, Duration length) {
    return path()
        + "?watch=true&allowWatchBookmarks=true&resourceVersion="
        + URLEncoder.encode(resourceVersion, UTF_8)
        + "&timeoutSeconds="
        + length.toSeconds();
  }

  /** Reads one page, as of now or of the moment that its token names. */
  Page list(KubeApi api, String query, Consumer<KubeObject> items)
      throws IOException, InterruptedException {
    try (InputStream body = api.get(path() + "?" + query, PATIENCE);
        JsonParser parser = Pruner.JSON.createParser(ObjectReadContext.empty(), body)) {
      parser.nextToken();
      KubeObject list = Pruner.list(parser, items);
      // A proxy's answer must not pass for an empty list, which would delete everything.
      if (!list.kind().equals(kind.name() + "List") || list.resourceVersion().isEmpty()) {
        throw new IOException("the answer is not a list of " + kind.plural());
      }
      return new Page(list.resourceVersion(), Json.parse(list.json()).text("metadata", "continue"));
    } catch (JacksonException e) {
      throw new IOException(KubeApi.reason(e), e);
    }
  }
}
