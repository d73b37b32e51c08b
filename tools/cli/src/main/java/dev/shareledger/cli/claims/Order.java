package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.json.Json;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One request to allocate: a claim, or several that are granted together.
 *
 * @param names empty for a claim whose name the server makes up
 * @param title what people are told that it is, such as {@code ml/notebook}
 * @param locate turns the server's name for an object into the user's
 */
record Order(
    String namespace,
    List<String> names,
    String title,
    Request request,
    UnaryOperator<String> locate) {
  /** The claims in an answer. */
  static List<Json> claimsIn(Response response) {
    Json body = response.body();
    return body.get("items").isArray() ? body.get("items").items() : List.of(body);
  }
}
