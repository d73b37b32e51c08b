package dev.shareledger.e2e.openapi;

import dev.shareledger.e2e.support.TestLedger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** The description, as the shared ledger serves it to a caller without a token. */
public final class Described {
  static final JsonNode DOCUMENT = TestLedger.shared().as(null).get("/v3/api-docs").json();

  private Described() {}

  public static List<Operation> operations() {
    List<Operation> operations = new ArrayList<>();
    for (var path : DOCUMENT.required("paths").properties()) {
      for (var entry : path.getValue().properties()) {
        List<JsonNode> parameters =
            entry.getValue().path("parameters").valueStream().map(Described::resolve).toList();
        String method = entry.getKey().toUpperCase(Locale.ROOT);
        operations.add(new Operation(method, path.getKey(), entry.getValue(), parameters));
      }
    }
    return operations;
  }

  public static Operation operation(String id) {
    return operations().stream().filter(each -> each.id().equals(id)).findAny().orElseThrow();
  }

  static JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? DOCUMENT.requiredAt(node.get("$ref").asString().substring(1)) : node;
  }
}
