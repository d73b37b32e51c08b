package dev.shareledger.cli.http;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An answer. {@code json} is absent when the body is something else, such as a proxy's page. */
public record Response(
    int status, Json json, OptionalLong position, Optional<Duration> retryAfter, boolean replayed) {

  public boolean succeeded() {
    return status / 100 == 2;
  }

  /** The body of a successful answer; otherwise throws what the server said. */
  public Json body() {
    if (!succeeded()) {
      throw failure(UnaryOperator.identity());
    }
    if (!json.isObject()) {
      throw Failure.error("the answer is not a JSON object; is that a ShareLedger server?");
    }
    return json;
  }

  /** The problem in words; {@code locate} turns the server's name for an object into the user's. */
  public Failure failure(UnaryOperator<String> locate) {
    List<String> details = new ArrayList<>();
    for (Json error : json.get("errors").items()) {
      details.add(
          Stream.of(locate.apply(error.text("object")), error.text("field"), error.text("detail"))
              .filter(part -> !part.isEmpty())
              .collect(Collectors.joining(": ")));
    }
    String detail = json.get("detail").isPresent() ? json.text("detail") : json.text("title");
    // The server's summary quotes the first error, but cannot say in which file and line it is.
    if (!details.isEmpty() && detail.contains(json.get("errors").items().get(0).text("detail"))) {
      detail = details.remove(0);
    }
    if (status == 401) {
      details.add("Give a valid token with --token or SHARELEDGER_TOKEN.");
    }
    int exitCode = status == 409 ? Exit.REFUSED : isTemporary() ? Exit.UNAVAILABLE : Exit.ERROR;
    return new Failure(exitCode, sentence(detail), details);
  }

  /** 502 and 504 are a gateway's way to say that the service is away. */
  boolean isTemporary() {
    return status == 429 || status == 502 || status == 503 || status == 504;
  }

  private String sentence(String detail) {
    if (detail.isEmpty()) {
      return "the server answered HTTP " + status;
    }
    String reason = json.get("reason").isPresent() ? json.text("reason") : "HTTP " + status;
    return detail + " (" + reason + ")";
  }
}
