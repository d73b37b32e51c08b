package dev.shareledger.e2e.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.shareledger.e2e.support.Reply;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Compares answers with the description. Here, unlike for a client, an extra field is a fault. */
public final class Contract {
  private static final String LOCATION = "urn:shareledger:openapi";
  private static final List<String> OUR_HEADERS =
      List.of("Ledger-Position", "ETag", "Idempotent-Replayed", "Retry-After", "WWW-Authenticate");
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          builder ->
              builder
                  .schemas(Map.of(LOCATION, strict(Described.DOCUMENT).toString()))
                  .schemaRegistryConfig(
                      SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  private Contract() {}

  /** Requires an answer to have this status, and to be as described for it. */
  public static Reply check(Operation operation, int status, Reply reply) {
    assertThat(reply.status()).as("%s", reply).isEqualTo(status);
    JsonNode responses = operation.node().get("responses");
    assertThat(responses.propertyNames()).as("statuses of %s", operation).contains("" + status);
    JsonNode response = Described.resolve(responses.get("" + status));
    checkHeaders(response.path("headers"), reply);
    String type = String.valueOf(reply.header("Content-Type")).split(";")[0];
    assertThat(response.get("content").propertyNames()).as("%s", reply).contains(type);
    JsonNode body =
        type.endsWith("json") ? reply.json() : JsonMapper.shared().valueToTree(reply.text());
    assertThat(faults(response.get("content").get(type).get("schema"), body))
        .as("%s", reply)
        .isEmpty();
    if (status >= 400) {
      String reason = body.get("reason").asString();
      assertThat(response.get("description").asString()).contains("`" + reason + "`");
    }
    return reply;
  }

  private static void checkHeaders(JsonNode described, Reply reply) {
    for (String name : OUR_HEADERS) {
      String value = reply.header(name);
      JsonNode header = Described.resolve(described.path(name));
      if (value == null) {
        assertThat(header.has("required")).as("%s is missing from %s", name, reply).isFalse();
      } else {
        assertThat(described.propertyNames()).as("headers of %s", reply).contains(name);
        JsonNode parsed =
            header.at("/schema/type").asString().equals("string")
                ? JsonMapper.shared().valueToTree(value)
                : JsonMapper.shared().readTree(value);
        assertThat(faults(header.get("schema"), parsed)).as("%s of %s", name, reply).isEmpty();
      }
    }
  }

  static List<String> faults(JsonNode schema, JsonNode value) {
    return REGISTRY.getSchema(strict(schema)).validate(value).stream()
        .map(Object::toString)
        .toList();
  }

  private static JsonNode strict(JsonNode original) {
    JsonNode copy = original.deepCopy();
    tighten(copy);
    return copy;
  }

  private static void tighten(JsonNode node) {
    node.forEach(Contract::tighten);
    if (node instanceof ObjectNode object) {
      if (object.has("type") && object.has("properties")) {
        object.put("additionalProperties", false);
      }
      if (object.path("$ref").asString("").startsWith("#")) {
        object.put("$ref", LOCATION + object.get("$ref").asString());
      }
    }
  }
}
