package dev.shareledger.audit.console.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.JacksonException;

/**
 * The public routes, as one user may call them. So the console can show and do nothing that its
 * user's token could not.
 *
 * @param audit the address of this process
 * @param others where the routes of the other services are
 */
public record Api(HttpClient http, String audit, String others, String token) {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  /** An answer. The position is -1 if it has none. */
  public record Answer(int status, Doc doc, String text, long position) {
    public boolean failed() {
      return status / 100 != 2;
    }

    public String problem() {
      return doc.has("detail") ? doc.text("detail") : "The server answered " + status + ".";
    }

    /** The body, for a page that cannot do without it. */
    public Doc require() {
      if (failed()) {
        throw new Problem(status, doc.text("reason"), problem());
      }
      return doc;
    }
  }

  /** A request that is under way, so that a page can make several at once. */
  public record Call(CompletableFuture<Answer> future) {
    public Answer answer() {
      return future.join();
    }

    public Doc require() {
      return answer().require();
    }
  }

  public Call get(Link route) {
    return send("GET", route, "", Map.of());
  }

  /** It never fails: having no answer is a 503. */
  public Call send(String method, Link route, String body, Map<String, String> headers) {
    HttpRequest.Builder request =
        request(route).method(method, HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::header);
    return new Call(
        http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8))
            .handle(
                (response, failure) ->
                    failure == null
                        ? answer(response)
                        : problem(503, "The service did not answer. Try again in a moment.")));
  }

  /** For a body that is passed on as it arrives. */
  public HttpResponse<InputStream> open(Link route) throws IOException {
    try {
      return http.send(request(route).build(), HttpResponse.BodyHandlers.ofInputStream());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Problem.unavailable("The service is stopping.");
    }
  }

  private HttpRequest.Builder request(Link route) {
    return HttpRequest.newBuilder(
            URI.create((route.path().startsWith("/v1/audit/") ? audit : others) + route.url()))
        .timeout(PATIENCE)
        .header("Authorization", "Bearer " + token);
  }

  private static Answer answer(HttpResponse<String> response) {
    Answer answer =
        answer(
            response.statusCode(),
            response.body(),
            response.headers().firstValueAsLong(Replies.POSITION).orElse(-1));
    return answer.status() == 404 && answer.problem().startsWith("This service has no route")
        ? problem(
            503,
            "The console cannot reach the other services. Set SHARELEDGER_CONSOLE_API to the gateway's address.")
        : answer;
  }

  public static Answer answer(int status, String body, long position) {
    Doc doc;
    try {
      doc = body.startsWith("{") ? new Doc(LedgerJson.MAPPER.readTree(body)) : Doc.NONE;
    } catch (JacksonException e) {
      doc = Doc.NONE;
    }
    return new Answer(status, doc, body, position);
  }

  private static Answer problem(int status, String detail) {
    return answer(status, new String(Problem.unavailable(detail).toJson(), UTF_8), -1);
  }

  /** Leaves the token out. */
  @Override
  public String toString() {
    return "the API at " + others;
  }
}
