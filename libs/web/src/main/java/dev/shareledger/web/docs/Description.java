package dev.shareledger.web.docs;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.http.Replies;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Joins the files of the OpenAPI description into one document. */
final class Description {
  private static final List<String> FILES =
      List.of(
          "openapi.yaml",
          "commands.yaml",
          "shares.yaml",
          "pods.yaml",
          "nominations.yaml",
          "volumes.yaml",
          "queries.yaml",
          "reports.yaml",
          "mirror.yaml",
          "proofs.yaml",
          "jobs.yaml",
          "recovery.yaml",
          "objects.yaml",
          "pod-objects.yaml");

  private Description() {}

  static byte[] json() {
    ObjectNode whole = LedgerJson.MAPPER.createObjectNode();
    FILES.forEach(file -> join(whole, read(file)));
    whole.get("paths").forEach(path -> handDownParameters((ObjectNode) path));
    return Replies.json(whole);
  }

  /** Swagger UI leaves a path's own parameters blank when a link opens one of its routes. */
  private static void handDownParameters(ObjectNode path) {
    if (path.remove("parameters") instanceof ArrayNode common) {
      for (JsonNode route : path) {
        ArrayNode all = common.deepCopy();
        route.path("parameters").forEach(all::add);
        ((ObjectNode) route).set("parameters", all);
      }
    }
  }

  private static JsonNode read(String file) {
    LoaderOptions options = new LoaderOptions();
    options.setAllowDuplicateKeys(false);
    // Routes share their problems and headers through aliases, more often than the default allows.
    options.setMaxAliasesForCollections(1_000);
    try (InputStream in = new ClassPathResource(file, Description.class).getInputStream()) {
      return LedgerJson.MAPPER.valueToTree(new Yaml(new SafeConstructor(options)).load(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void join(ObjectNode whole, JsonNode part) {
    part.forEachEntry(
        (name, value) -> {
          if (!whole.has(name)) {
            whole.set(name, value);
          } else if (whole.get(name) instanceof ObjectNode earlier && value.isObject()) {
            join(earlier, value);
          } else {
            throw new IllegalStateException("two files of the description give " + name);
          }
        });
  }
}
