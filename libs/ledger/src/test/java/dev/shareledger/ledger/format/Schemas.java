package dev.shareledger.ledger.format;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The schemas in {@code docs/schemas}, loaded from there alone. */
final class Schemas {
  static final Path FOLDER =
      Path.of(System.getProperty("project.root", "../.."), "docs", "schemas");
  static final Schemas PUBLISHED = new Schemas(false);

  /** Also refuses fields that are not described, which the published ones must allow. */
  static final Schemas CLOSED = new Schemas(true);

  private final SchemaRegistry registry;

  private Schemas(boolean closed) {
    Map<String, String> byLocation = new HashMap<>();
    for (String name : fileNames()) {
      JsonNode schema = read(name);
      if (closed) {
        close(schema);
      }
      byLocation.put(locationOf(name), schema.toString());
    }
    registry =
        SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder ->
                builder
                    .schemas(byLocation)
                    .schemaRegistryConfig(
                        SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));
  }

  private static void close(JsonNode schema) {
    schema.forEach(Schemas::close);
    if (schema instanceof ObjectNode object && object.has("type") && object.has("properties")) {
      object.put("additionalProperties", false);
    }
  }

  List<String> faults(String type, JsonNode event) {
    return faultsAgainst(locationOf(fileOf(type)), event);
  }

  List<String> faultsAgainst(String location, JsonNode value) {
    return registry.getSchema(SchemaLocation.of(location)).validate(value).stream()
        .map(Object::toString)
        .toList();
  }

  static String fileOf(String type) {
    return type.substring(EventTypes.PREFIX.length()) + ".json";
  }

  private static String locationOf(String name) {
    return "file:/schemas/" + name;
  }

  static List<String> fileNames() {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JsonNode read(String name) {
    return JsonMapper.shared().readTree(FOLDER.resolve(name));
  }
}
